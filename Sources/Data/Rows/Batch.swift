import Failures
import JSON
import ModuleKit
import Values

/// Some rows, with their columns and what is known of where they came from: a part of a stream, or all of it joined.
///
/// Rows point into the bytes that they were parsed from, so reshaping them copies no JSON.
package struct Batch: Sendable {
    package var rows: [any Model]
    package var schema: Schema
    package var provenance: Provenance

    package init(_ rows: [any Model], schema: Schema = Schema(), provenance: Provenance = Provenance()) {
        self.rows = rows
        self.schema = schema
        self.provenance = provenance
    }

    package init(records: [JSON], columns: [JSONPath] = [], origin: String? = nil) {
        self.init(
            records.map { Record($0) }, schema: Schema(declaring: columns), provenance: Provenance(origin: origin))
    }

    package var columns: [JSONPath] { schema.fixedColumns ?? (rows.isEmpty ? schema.shown : allKeys) }

    /// Every key that a row has, in the order first seen.
    package var allKeys: [JSONPath] {
        var keys = KeyUnion()
        keys.add(rows)
        return keys.paths
    }

    /// Other rows under the same columns.
    package func reshaped(_ rows: [any Model], by verb: String) -> Batch {
        var batch = self
        // Where all rows are filtered out, a header can still be made of their keys.
        if rows.isEmpty, schema.fixedColumns == nil, !self.rows.isEmpty { batch.schema.show(allKeys, as: .everyKey) }
        batch.rows = rows
        batch.provenance.isRecord = false
        batch.provenance.continuation = .reshaped(by: verb)
        return batch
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
    package func row(_ number: Int, at span: Span?) throws -> any Model {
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
    package var weight: Int { storage.values.reduce(0, +) + rows.count * MemoryLayout<any Model>.stride }

    /// The same rows with other JSON, one for each.
    package func replacingJSON(with values: [JSON]) -> [any Model] { zip(rows, values).map { $0.replacing(json: $1) } }
}

extension Batch? {
    /// Adds a batch to those so far, of which there may be none.
    package mutating func append(_ next: Batch) {
        if self?.append(next) == nil { self = next }
    }
}
