import Failures
import JSON
import ModuleKit
import Values

/// Some rows, with their columns and what is known of where they came from: a part of a stream, or all of it joined.
///
/// Rows point into the bytes that they were parsed from, so reshaping them copies no JSON.
package struct Batch: Sendable {
    /// So many rows are a core's work for a millisecond or so.
    private static let partSize: Int = 1 << 13

    package var rows: [Row] { didSet { extracted = [:] } }
    package var schema: Schema
    package var provenance: Provenance
    /// The values that another core has taken out of these rows, ahead of the verb that reads them.
    var extracted: [JSONPath: ColumnValues] = [:]

    package init(_ rows: [Row], schema: Schema = Schema(), provenance: Provenance = Provenance()) {
        self.rows = rows
        self.schema = schema
        self.provenance = provenance
    }

    /// What is known of these rows, their columns and where they came from, without the rows themselves.
    package var withoutRows: Batch { Batch([], schema: schema, provenance: provenance) }

    package init(records: [JSON], columns: [JSONPath] = [], origin: String? = nil) {
        self.init(
            records.map(Row.init), schema: Schema(declaring: columns), provenance: Provenance(origin: origin))
    }

    package var columns: [JSONPath] { schema.fixedColumns ?? (rows.isEmpty ? schema.shown : allKeys) }

    /// The same rows in batches of which none is very large.
    var parts: [Batch] {
        guard rows.count > Self.partSize * 2 else { return [self] }
        return stride(from: 0, to: rows.count, by: Self.partSize).map {
            Batch(Array(rows[$0...].prefix(Self.partSize)), schema: schema, provenance: provenance)
        }
    }

    /// Every key that a row has, in the order first seen.
    package var allKeys: [JSONPath] {
        var keys = KeyUnion()
        keys.add(rows)
        return keys.paths
    }

    /// Other rows under the same columns.
    package func reshaped(_ rows: [Row], by verb: String) -> Batch {
        var batch = self
        // Where all rows are filtered out, a header can still be made of their keys.
        if rows.isEmpty, schema.fixedColumns == nil, !self.rows.isEmpty { batch.schema.show(allKeys, as: .everyKey) }
        batch.rows = rows
        batch.provenance.isRecord = false
        batch.provenance.continuation = .reshaped(by: verb)
        return batch
    }

    /// As ``reshaped(_:by:)``, for some of these rows. A few get bytes of their own, so as not to keep all in memory.
    package func keeping(_ some: [Row], by verb: String) throws -> Batch {
        reshaped(some.count < rows.count / 4 ? try some.detached() : some, by: verb)
    }

    /// The rows with one more field, or another value in one that they have. `addValue` adds that of the row at a position.
    package func rows(setting name: String, _ addValue: (Int, JSONBuilder) throws -> Void) throws -> [Row] {
        let builder = JSONBuilder(expectedSize: rows.count * 256)
        let key = builder.key(name)
        for position in rows.indices {
            try builder.add(rows[position].json, setting: key) { try addValue(position, builder) }
        }
        let values = try builder.finish()
        return rows.indices.map { rows[$0].replacing(json: values[$0]) }
    }

    /// Rows that a verb made out of these, such as totals, with columns of their own.
    package func summarized(as records: [JSON], columns: [String], by verb: String) -> Batch {
        var batch = Batch(records: records, columns: columns.map(JSONPath.init(key:)), origin: provenance.origin)
        batch.schema.sources = schema.sources
        batch.provenance.continuation = .reshaped(by: verb)
        return batch
    }

    /// Adds the batch that follows. What that says about the end of the rows replaces what was known.
    package mutating func append(_ next: Batch) {
        let isRecord = rows.isEmpty ? next.provenance.isRecord : provenance.isRecord && next.rows.isEmpty
        if next.schema.fixedColumns != nil || !next.schema.shown.isEmpty || schema.shown.isEmpty {
            schema = next.schema
        }
        rows += next.rows
        provenance = next.provenance
        provenance.isRecord = isRecord
    }

    /// The row with this number, from 1.
    package func row(_ number: Int, at span: Span?) throws -> Row {
        guard number < 1 || number > rows.count else { return rows[number - 1] }
        throw Failure(RowProblem.noSuchRow(number, count: rows.count, hasMore: provenance.hasMorePages), at: span)
    }

    /// The stores of bytes that the rows keep in memory, each with its size. Batches may share them.
    package var storage: [ObjectIdentifier: Int] {
        var weights: [ObjectIdentifier: Int] = [:]
        var previous: ObjectIdentifier?
        for (identity, weight) in rows.lazy.map(\.json.storage) where identity != previous {
            weights[identity] = weight
            previous = identity
        }
        return weights
    }

    /// About how many bytes of memory the rows take.
    package var weight: Int { storage.values.reduce(0, +) + rows.count * MemoryLayout<Row>.stride }

}

extension Batch? {
    /// Adds a batch to those so far, of which there may be none.
    package mutating func append(_ next: Batch) {
        if self?.append(next) == nil { self = next }
    }
}
