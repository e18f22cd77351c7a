import CSQLite
import Failures
import Formats
import JSON
import ModuleKit
import Platform
import Rows
import Values

/// A table of an SQLite file. Other tables are left alone, and each change is one transaction.
package struct DatabaseFormat: TableFormat {
    package static let usualTable: String = "rows"

    package let endings: [String] = ["db", "sqlite", "sqlite3"]
    package let abilities: FormatAbilities = [.reading, .writing, .adding, .tables]

    package init() {}

    package func reader(of content: Content, options: TableOptions) throws -> any TableReader {
        guard let file = content.file, !file.isPacked else {
            throw Failure(SystemProblem.invalid("a database must be a file, unpacked"))
        }
        return try StoredTable.open(in: file, forWriting: false, options: options) { table in
            guard !table.columns.isEmpty || options.mayLackTable else { throw try table.missing() }
            return WholeReader(
                table.columns.isEmpty
                    ? Decoded(rows: []) : Decoded(rows: try table.rows(), header: table.columns.map(\.key)))
        }
    }

    package func writer(to file: File, options: TableOptions) throws -> any TableWriter {
        CollectingWriter { batch in try write(batch, to: file, keeping: false, merge: nil, options: options) }
    }

    package func add(_ batch: Batch, to file: LockedFile, merge: RowMerge?, options: TableOptions) throws {
        try write(batch, to: file.file, keeping: true, merge: merge, options: options)
    }

    package func asStored(_ batch: Batch) -> [JSON] {
        let projection = batch.schema.chosenColumns.map(CellReader.init)
        return batch.rows.map {
            projection?.projection(of: $0.json)
                ?? ($0.json.kind == .object ? $0.json : [JSONPath.wholeRow.description: $0.json])
        }
    }

    private func write(_ batch: Batch, to file: File, keeping: Bool, merge: RowMerge?, options: TableOptions) throws {
        guard !options.isTrial || file.exists else { return }
        // Asked first, so that a mistake does not leave an empty file behind.
        let all = asStored(batch).map(batch.restoringArrays)
        let rows = try merge?.newest(of: all).map(\.row) ?? all
        try StoredTable.open(in: file, forWriting: true, options: options) { table in
            if !keeping { try table.empty() }
            try Self.change(table, by: rows, of: batch, merge: merge, options: options)
            try Task.checkCancellation()
        }
    }

    /// Writes rows, as they are to be stored, within a transaction.
    static func change(_ table: StoredTable, by rows: [JSON], of batch: Batch, merge: RowMerge?, options: TableOptions)
        throws
    {
        var stored = Batch(records: rows)
        stored.schema = batch.schema
        let keys = (rows.isEmpty ? batch.columns : stored.allKeys).map(\.description)
        let numbers = try stored.numericColumns(
            among: keys.map(JSONPath.init(key:)), survey: options.survey,
            keepingSpellingsOf: merge?.paths ?? options.keys)
        try TableChange(of: table, rows: rows, keys: keys, matchesAnyCase: batch.schema.isSheet, numbers: numbers)
            .apply(merge: merge)
    }
}
