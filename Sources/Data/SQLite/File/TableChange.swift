import Failures
import JSON
import ModuleKit
import Rows
import Text
import Values

/// Writes rows into a stored table: it widens the table, and then inserts them or puts them in the place of others.
final class TableChange {
    /// So many stored rows show what a column holds. Looking at all would make each append cost as much as the table.
    private static let sampleSize: Int = 1000

    private let table: StoredTable
    private let rows: [JSON]
    /// For each of the table's columns, the rows' key that goes into it, if any.
    private var sources: [String?] = []
    /// The readings of the keys whose text is stored as numbers.
    private var numbers: [String: Reading]
    /// apish's own columns that no new row has, and in which a replaced row had a value.
    private var emptied: Set<String> = []
    private var statements: [String: Statement] = [:]

    init(of table: StoredTable, rows: [JSON], keys: [String], matchesAnyCase: Bool, numbers: [String: Reading]) throws {
        self.table = table
        self.rows = rows
        self.numbers = numbers
        try table.findBlobs(inFirst: Self.sampleSize)
        // To SQLite, `Port` and `port` are one column. Only apish's own tables tell such keys apart.
        let exact = Set(keys)
        sources = table.columns.map { column in
            exact.contains(column.key)
                ? column.key : (matchesAnyCase || !column.isOurs ? keys.matching(column.key) : nil)
        }
        for (column, source) in zip(table.columns, sources) {
            guard let source, numbers[source] != nil else { continue }
            if try column.isDeclaredText || table.holds("text", in: column, first: Self.sampleSize) {
                self.numbers[source] = nil
            }
        }
        let known = Set(sources)
        try widen(
            by: keys.isEmpty && table.columns.isEmpty
                ? [JSONPath.wholeRow.description] : keys.filter { !known.contains($0) })
    }

    func apply(merge: RowMerge?) throws {
        let reader = CellReader(sources.map { JSONPath(key: $0 ?? "") })
        func cells(of row: JSON) throws -> [JSON] {
            try zip(sources, reader.cells(of: row)).map { source, cell in
                try source.map { try numbers[$0]?.typed(cell) ?? cell } ?? .null
            }
        }
        for position in table.columns.indices {
            guard let source = sources[position] else { continue }
            table.columns[position].prepare(
                for: try rows.compactMap { $0.member(source) }.map { try numbers[source]?.typed($0) ?? $0 })
        }
        let key = try merge.map { try MergeKey($0, in: table, sources: sources) }
        for row in rows {
            let values = try stored(cells(of: row))
            if let key, try replace(row, with: values, by: key) { continue }
            try insert(row, values)
        }
        merge?.warnOfEmptied(columns: emptied.sorted())
    }

    /// Its columns have no declared type, so that SQLite converts no value: `007` stays text.
    private func widen(by keys: [String]) throws {
        let isNew = table.columns.isEmpty
        var taken = Set(table.columns.map { $0.name.lowercased() })
        let added = keys.map { key in
            var name = key.replacing("\0", with: " ")
            while !taken.insert(name.lowercased()).inserted { name += "_" }
            return StoredColumn(own: name, key: key)
        }
        table.columns += added
        sources += keys
        guard table.columns.count <= RowTable.columnLimit else {
            throw Failure(SQLProblem.tooManyColumns(limit: RowTable.columnLimit))
        }
        let names = added.map(\.name.asSQLName)
        guard !isNew else {
            return _ = try table.database.run("CREATE TABLE \(table.name.asSQLName) (\(names.joined(separator: ", ")))")
        }
        for name in names {
            try table.database.run(
                "ALTER TABLE \(table.name.asSQLName) ADD COLUMN \(name)\(table.isStrict ? " ANY" : "")")
        }
    }

    private func stored(_ cells: [JSON]) throws -> [SQLValue] {
        try cells.indices.map { position in
            let value = table.columns[position].stored(cells[position])
            guard table.columns[position].wouldChange(value) else { return value }
            throw table.refusal(
                "the column `\(table.columns[position].name)` holds numbers, and would change `\(cells[position].plainText)`"
            )
        }
    }

    /// A column that the row lacks is left out of the statement, so that it takes its default.
    private func insert(_ row: JSON, _ values: [SQLValue]) throws {
        let named = table.columns.indices.filter { position in
            guard let source = sources[position], !table.columns[position].isGenerated else { return false }
            return !table.columns[position].hasDefault || row.member(source) != nil
        }
        let statement = try statement(for: "insert \(named.count == sources.count ? [] : named)") {
            let names = named.map { table.columns[$0].name.asSQLName }.joined(separator: ", ")
            let places = named.map { _ in "?" }.joined(separator: ", ")
            // `OR ABORT` overrides a table's own rule to skip or replace a row in silence.
            return "INSERT OR ABORT INTO \(table.name.asSQLName) "
                + (named.isEmpty ? "DEFAULT VALUES" : "(\(names)) VALUES (\(places))")
        }
        try write(statement, named.map { values[$0] })
    }

    /// Returns whether a stored row has the key. Another program's column that no new row has keeps its value.
    private func replace(_ row: JSON, with values: [SQLValue], by key: MergeKey) throws -> Bool {
        let wanted = key.values(of: row)
        let lacking = zip(table.columns, sources).filter { $0.isOurs && $1 == nil }.map(\.0)
        let search = try statement(for: "search") {
            "SELECT \((lacking.map(\.name.asSQLName) + ["1"]).joined(separator: ", ")) FROM \(table.name.asSQLName) WHERE \(key.test)"
        }
        try search.bind(wanted)
        guard try search.step() else { return false }
        for (position, column) in zip(Int32(0)..., lacking) where search.value(of: position) != .null {
            emptied.insert(column.key)
        }
        search.reset()

        let changed = table.columns.indices.filter {
            !table.columns[$0].isGenerated && (sources[$0] != nil || table.columns[$0].isOurs)
        }
        let update = try statement(for: "update") {
            let changes = changed.enumerated().map { table.columns[$1].assignment(of: "?\(wanted.count + $0 + 1)") }
            return "UPDATE OR ABORT \(table.name.asSQLName) SET \(changes.joined(separator: ", ")) WHERE \(key.test)"
        }
        try write(update, wanted + changed.map { values[$0] })
        return true
    }

    private func write(_ statement: Statement, _ values: [SQLValue]) throws {
        let before = table.database.changes.total
        try statement.bind(values)
        try statement.step()
        // A view is written only by its triggers.
        let wasWritten = table.isView ? table.database.changes.total > before : table.database.changes.latest > 0
        guard wasWritten else { throw table.refusal("a trigger of the table skips a row") }
    }

    private func statement(for purpose: String, text: () -> String) throws -> Statement {
        if let known = statements[purpose] { return known }
        let statement = try Statement(text(), in: table.database)
        statements[purpose] = statement
        return statement
    }
}
