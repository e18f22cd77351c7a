import CSQLite
import Failures
import JSON
import ModuleKit
import Platform
import Rows
import Text

/// A table of an SQLite file, as rows. Other tables are left alone, and each change is one transaction.
package final class StoredTable {
    package static let usualName: String = "rows"
    /// apish's own table in the file, which says how each column stands for JSON. Each of its rows has the format's version.
    private static let notes: String = "_apish_columns"
    private static let version: Int = 1

    private let file: File
    private let name: String
    private let database: Database
    private var columns: [StoredColumn] = []

    private init(_ name: String, in file: File, flags: Int32) throws {
        self.file = file
        self.name = name
        // A relative name could be taken for `:memory:` or a URI.
        database = try Database(path: file.path.hasPrefix("/") ? file.path : "./" + file.path, flags: flags)
    }

    /// The rows of a table; `nil` if `mayBeMissing` and it is.
    package static func load(_ name: String, from file: File, mayBeMissing: Bool = false) throws -> Results? {
        guard file.exists || !mayBeMissing else { return nil }
        _ = try FileReader(file)
        return try reportingErrors(in: file) {
            // Opened for writing if allowed, so that SQLite can roll back what a killed writer left.
            let table = try StoredTable(name, in: file, flags: SQLITE_OPEN_READWRITE)
            try table.database.run("BEGIN")
            try table.readColumns()
            guard !table.columns.isEmpty else { return mayBeMissing ? nil : try table.refuseAsMissing() }
            var results = Results(
                records: try table.rows(withIDs: false).map(\.json),
                columns: table.columns.map { JSONPath(key: $0.key) })
            results.origin = file.path
            results.footprint = Results.Footprint(bytes: file.size ?? 0)
            return results
        }
    }

    /// The keys that a table's columns stand for; none if it is missing.
    package static func keys(of name: String, in file: File) throws -> [String] {
        guard file.exists else { return [] }
        return try reportingErrors(in: file) {
            let table = try StoredTable(name, in: file, flags: SQLITE_OPEN_READWRITE)
            try table.readColumns()
            return table.columns.map(\.key)
        }
    }

    /// Writes rows, which must be objects. With `keeping`, the table's rows stay, but for those that a merge replaces.
    package static func save(
        _ rows: [JSON], keys: [String], as name: String, in file: File, keeping: Bool, merge: RowMerge?
    ) throws {
        try reportingErrors(in: file) {
            let table = try StoredTable(name, in: file, flags: SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)
            try table.database.run("BEGIN IMMEDIATE")
            try table.readColumns()
            if !keeping { try table.drop() }
            let existing = merge == nil || table.columns.isEmpty ? [] : try table.rows(withIDs: true)
            let ownKeys = table.columns.filter { $0.isPrimaryKey || $0.isGenerated }.map(\.key)
            let plan =
                try merge?.plan(adding: rows, to: existing.map(\.json), in: file, ownKeys: ownKeys) ?? (
                    replacements: [], additions: rows
                )
            try table.widen(toHold: rows, keys: keys)
            try table.replace(plan.replacements.map { ($0.row, existing[$0.position].id) })
            try table.insert(plan.additions, keys: Set(keys))
            try table.writeNotes()
            try Task.checkCancellation()
            try table.database.run("COMMIT")
        }
    }

    private static func reportingErrors<Value>(in file: File, _ body: () throws -> Value) throws -> Value {
        do { return try body() } catch let error as SQLiteError {
            try Task.checkCancellation()
            let isUserError = [SQLITE_NOTADB, SQLITE_CANTOPEN, SQLITE_ERROR, SQLITE_CONSTRAINT].contains(error.code)
            throw Failure(SQLProblem.file(path: file.path, reason: error.message, isUserError: isUserError))
        }
    }

    private var tableNames: [String] {
        get throws {
            try database.run("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')").compactMap { $0[0].text }
        }
    }

    private var rowNumber: String {
        get throws {
            let kind = try database.run("SELECT wr FROM pragma_table_list(?)", [.text(name)])
            guard kind.first?.first != .integer(1) else { throw refusal("a WITHOUT ROWID table cannot be merged into") }
            return try RowNumber.name(beside: columns.map(\.name))
        }
    }

    private func refusal(_ reason: String) -> Failure {
        Failure(SQLProblem.file(path: file.path, reason: reason, isUserError: true))
    }

    private func refuseAsMissing() throws -> Results {
        let others = try tableNames.filter { $0 != Self.notes && !$0.hasPrefix("sqlite_") }
        throw Failure(
            SQLProblem.noSuchTable(name, path: file.path, among: others),
            suggestion: others.nearest(to: name).map { "table=" + $0 })
    }

    private func readColumns() throws {
        let notes =
            try tableNames.contains(Self.notes)
            ? database.run("SELECT * FROM \(Self.notes) WHERE table_name = ?", [.text(name)]) : []
        guard notes.allSatisfy({ $0.count == 8 && $0[0] == .integer(Self.version) }) else {
            throw Failure(
                SQLProblem.file(path: file.path, reason: "a later apish wrote this table", isUserError: false))
        }
        let isStrict = try database.run("SELECT strict FROM pragma_table_list(?)", [.text(name)]) == [[.integer(1)]]
        func flag(_ value: SQLValue) -> Bool? { value == .null ? nil : value == .integer(1) }
        columns = try database.run(
            "SELECT name, pk, hidden, type, dflt_value FROM pragma_table_xinfo(?) WHERE hidden <> 1", [.text(name)]
        ).map { info in
            let name = info[0].text ?? ""
            // Another program's column holds what it seems to.
            var column = StoredColumn(
                name: name, key: name, holdsBooleans: false, holdsJSON: false, isPrimaryKey: info[1] != .integer(0))
            column.isGenerated = info[2] != .integer(0)
            // Only in a STRICT table does ANY mean what it says.
            column.declaredType = isStrict && info[3].text?.uppercased() == "ANY" ? "" : info[3].text ?? ""
            column.hasDefault = info[4] != .null
            guard let note = notes.first(where: { $0[2] == info[0] }) else { return column }
            column.key = note[3].text ?? name
            (column.holdsBooleans, column.holdsJSON) = (flag(note[4]), flag(note[5]))
            (column.holdsNulls, column.holdsJSONBlobs) = (flag(note[6]) == true, flag(note[7]) == true)
            return column
        }
    }

    private func rows(withIDs: Bool) throws -> [(json: JSON, id: SQLValue)] {
        let names = [try withIDs ? rowNumber : "NULL"] + columns.map(\.name.asSQLName)
        let statement = try Statement("SELECT \(names.joined(separator: ", ")) FROM \(name.asSQLName)", in: database)
        var rows: [(JSON, SQLValue)] = []
        while try statement.step() {
            let members = try zip(columns, Int32(1)...).compactMap { column, position in
                guard statement.isJSON(position) else {
                    throw refusal("`\(column.name)` in row \(rows.count + 1) is infinite, or text that is not UTF-8")
                }
                return column.restore(statement.value(of: position)).map { (column.key, $0) }
            }
            rows.append((JSON(object: members), statement.value(of: 0)))
        }
        return rows
    }

    private func drop() throws {
        try database.run("DROP TABLE IF EXISTS \(name.asSQLName)")
        columns = []
    }

    /// Its columns have no declared type, so that SQLite converts no value: `007` stays text.
    private func widen(toHold rows: [JSON], keys: [String]) throws {
        let oldCount = columns.count
        for key in keys.isEmpty && columns.isEmpty ? [JSONPath.wholeRow.description] : keys
        where !columns.contains(where: { $0.key == key }) {
            var name = key.replacing("\0", with: " ")
            while columns.contains(where: { $0.name.equalsIgnoringCase(name) }) { name += "_" }
            columns.append(StoredColumn(name: name, key: key, holdsNulls: false))
        }
        let added = columns[oldCount...].map(\.name.asSQLName)
        if oldCount == 0 {
            try database.run("CREATE TABLE \(name.asSQLName) (\(added.joined(separator: ", ")))")
        } else {
            for column in added { try database.run("ALTER TABLE \(name.asSQLName) ADD COLUMN \(column)") }
        }
        for position in columns.indices {
            columns[position].prepare(for: rows.compactMap { $0.member(columns[position].key) })
        }
    }

    /// A column that a row lacks is left out of its statement, so that it takes its default.
    private func insert(_ rows: [JSON], keys: Set<String>) throws {
        let defaulted = columns.filter(\.hasDefault).map(\.key)
        func lacking(_ row: JSON) -> [String] { defaulted.filter { row.member($0) == nil } }
        var rest = rows[...]
        while let absent = rest.first.map(lacking) {
            let alike = rest.prefix { lacking($0) == absent }
            try insert(alike, naming: keys.subtracting(absent))
            rest = rest.dropFirst(alike.count)
        }
    }

    private func insert(_ rows: ArraySlice<JSON>, naming keys: Set<String>) throws {
        let writable = columns.indices.filter { !columns[$0].isGenerated }
        let named = writable.filter { keys.contains(columns[$0].key) }
        let positions = named.isEmpty ? writable : named
        let names = positions.map { columns[$0].name.asSQLName }.joined(separator: ", ")
        let places = positions.map { _ in "?" }.joined(separator: ", ")
        // `OR ABORT` overrides a table's own rule to skip or replace a row in silence.
        try write(
            rows.map { ($0, nil) }, to: positions,
            by: "INSERT OR ABORT INTO \(name.asSQLName) (\(names)) VALUES (\(places))")
    }

    private func replace(_ rows: [(row: JSON, id: SQLValue?)]) throws {
        guard !rows.isEmpty else { return }
        let positions = columns.indices.filter { !columns[$0].isGenerated }
        let changes = positions.map { position in
            let name = columns[position].name.asSQLName
            // A key that the table gave a row itself stays.
            return columns[position].isPrimaryKey ? "\(name) = coalesce(?, \(name))" : "\(name) = ?"
        }
        try write(
            rows, to: positions,
            by: "UPDATE OR ABORT \(name.asSQLName) SET \(changes.joined(separator: ", ")) WHERE \(try rowNumber) = ?")
    }

    /// Runs a statement for each row, with its values of these columns and then any id.
    private func write(_ rows: [(row: JSON, id: SQLValue?)], to positions: [Int], by text: String) throws {
        let statement = try Statement(text, in: database)
        let reader = CellReader(positions.map { JSONPath(key: columns[$0].key) })
        for (row, id) in rows {
            let values = try zip(positions, reader.cells(of: row)).map { position, cell in
                let value = columns[position].stored(cell)
                guard columns[position].wouldChange(value) else { return value }
                throw refusal(
                    "the column `\(columns[position].name)` holds numbers, and would change `\(cell.plainText)`")
            }
            try statement.bind(values + (id.map { [$0] } ?? []))
            let changesBefore = database.changeCount
            try statement.step()
            guard database.changeCount > changesBefore else { throw refusal("a trigger of the table skips a row") }
        }
    }

    private func writeNotes() throws {
        try database.run(
            "CREATE TABLE IF NOT EXISTS \(Self.notes) (version, table_name COLLATE NOCASE, column_name, key, booleans, json, nulls, json_blobs)"
        )
        try database.run("DELETE FROM \(Self.notes) WHERE table_name = ?", [.text(name)])
        for column in columns {
            let flags = [column.holdsBooleans, column.holdsJSON, column.holdsNulls, column.holdsJSONBlobs].map {
                $0.map { SQLValue.integer($0 ? 1 : 0) } ?? .null
            }
            try database.run(
                "INSERT INTO \(Self.notes) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [.integer(Self.version), .text(name), .text(column.name), .text(column.key)] + flags)
        }
    }
}
