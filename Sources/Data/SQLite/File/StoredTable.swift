import CSQLite
import Failures
import Formats
import JSON
import ModuleKit
import Platform
import Text

/// A table of an SQLite file, and apish's notes on its columns.
final class StoredTable {
    /// apish's own table in the file, which says how each column stands for JSON. Each of its rows has the format's version.
    private static let notes: String = "_apish_columns"
    private static let version: Int = 1
    /// The start of the names of the indexes that a merge makes.
    static let indexPrefix: String = "_apish_key_"

    let file: File
    let name: String
    let database: Database
    /// None if the table is not there.
    var columns: [StoredColumn] = []
    private(set) var isStrict: Bool = false
    private(set) var isView: Bool = false

    private init(in file: File, forWriting: Bool, options: TableOptions) throws {
        self.file = file
        name = options.table ?? DatabaseFormat.usualTable
        database = try Database(file, creating: forWriting, patience: options.patience)
        try database.run(forWriting ? "BEGIN IMMEDIATE" : "BEGIN")
        try readColumns()
    }

    /// Runs `body` in one transaction.
    static func open<Result>(
        in file: File, forWriting: Bool, options: TableOptions, _ body: (StoredTable) throws -> Result
    ) throws -> Result {
        do {
            let table = try StoredTable(in: file, forWriting: forWriting, options: options)
            let result = try body(table)
            if forWriting { try table.writeNotes() }
            try table.database.run(options.isTrial ? "ROLLBACK" : "COMMIT")
            return result
        } catch let error as SQLiteError {
            try Task.checkCancellation()
            if error.code == SQLITE_BUSY { throw FileError.locked(file) }
            let isUserError = [SQLITE_NOTADB, SQLITE_CANTOPEN, SQLITE_ERROR, SQLITE_CONSTRAINT, SQLITE_MISMATCH]
                .contains(error.code)
            throw Failure(SQLProblem.file(path: file.path, reason: error.message, isUserError: isUserError))
        }
    }

    func refusal(_ reason: String) -> Failure {
        Failure(SQLProblem.file(path: file.path, reason: reason, isUserError: true))
    }

    func missing() throws -> Failure {
        let others = try tableNames().filter { !$0.hasPrefix("_apish_") && !$0.hasPrefix("sqlite_") }
        return Failure(
            SQLProblem.noSuchTable(name, path: file.path, among: others),
            suggestion: others.nearest(to: name).map { "table=" + $0 })
    }

    func rows(where test: String = "1", _ values: [SQLValue] = []) throws -> [JSON] {
        let statement = try Statement(
            "SELECT \(columns.map(\.name.asSQLName).joined(separator: ", ")) FROM \(name.asSQLName) WHERE \(test)",
            in: database)
        try statement.bind(values)
        var rows: [JSON] = []
        var hasEnded = false
        while !hasEnded {
            let builder = JSONBuilder()
            let keys = columns.map { builder.key($0.key) }
            var number = rows.count
            while builder.size < 1 << 20, !hasEnded {
                hasEnded = try !statement.step()
                number += 1
                if !hasEnded {
                    try builder.addObject { try addCells(of: statement, row: number, under: keys, to: builder) }
                }
            }
            rows += try builder.finish()
            try MemoryBudget.check()
        }
        return rows
    }

    /// Takes the rows out. A table that is all apish's own is made anew; any other keeps its columns, indexes and triggers.
    func empty() throws {
        let attached = try database.run(
            "SELECT name FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE AND type IN ('index', 'trigger')",
            [.text(name)])
        if columns.allSatisfy(\.isOurs), attached.allSatisfy({ $0[0].text?.hasPrefix(Self.indexPrefix) == true }) {
            try database.run("DROP TABLE IF EXISTS \(name.asSQLName)")
            columns = []
            return
        }
        try findBlobs(inFirst: -1)
        try database.run("DELETE FROM \(name.asSQLName)")
        for position in columns.indices where columns[position].isOurs { columns[position].forgetValues() }
    }

    /// Notes which of another program's columns hold blobs, which `load` gives as hexadecimal text.
    func findBlobs(inFirst count: Int) throws {
        for position in columns.indices where !columns[position].isOurs && !columns[position].holdsBlobs {
            columns[position].holdsBlobs = try holds("blob", in: columns[position], first: count)
        }
    }

    /// Whether a value of this storage class is among a column's first values; with -1, among all.
    func holds(_ storageClass: String, in column: StoredColumn, first count: Int) throws -> Bool {
        let sample = "SELECT \(column.name.asSQLName) AS value FROM \(name.asSQLName) LIMIT \(count)"
        return try !database.run(
            "SELECT 1 FROM (\(sample)) WHERE typeof(value) = ? AND value <> '' LIMIT 1", [.text(storageClass)]
        ).isEmpty
    }

    private func addCells(of statement: Statement, row: Int, under keys: [JSONBuilder.Key], to builder: JSONBuilder)
        throws
    {
        for position in columns.indices {
            guard statement.isJSON(Int32(position)) else {
                throw refusal("`\(columns[position].name)` in row \(row) is infinite, or text that is not UTF-8")
            }
            guard let cell = columns[position].restore(statement.value(of: Int32(position))) else { continue }
            builder.add(keys[position])
            builder.add(cell)
        }
    }

    private func tableNames() throws -> [String] {
        try database.run("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')").compactMap { $0[0].text }
    }

    private func readColumns() throws {
        let notes =
            try tableNames().contains(Self.notes)
            ? database.run("SELECT * FROM \(Self.notes) WHERE table_name = ?", [.text(name)]) : []
        guard notes.allSatisfy({ $0.count == 8 && $0[0] == .integer(Self.version) }) else {
            throw Failure(
                SQLProblem.file(path: file.path, reason: "a later apish wrote this table", isUserError: false))
        }
        let facts = try database.run("SELECT strict, type FROM pragma_table_list(?)", [.text(name)]).first
        (isStrict, isView) = (facts?[0] == .integer(1), facts?[1] == .text("view"))
        let notesByColumn = Dictionary(notes.map { ($0[2], $0) }) { first, _ in first }
        let infos = try database.run(
            "SELECT name, pk, hidden, type, dflt_value FROM pragma_table_xinfo(?) WHERE hidden <> 1", [.text(name)])
        columns = infos.map { info in
            // Only in a STRICT table does ANY mean what it says.
            let type = isStrict && info[3].text?.uppercased() == "ANY" ? "" : info[3].text ?? ""
            var column = StoredColumn(foreign: info[0].text ?? "", declaredType: type)
            (column.isPrimaryKey, column.isGenerated, column.hasDefault) = (
                info[1] != .integer(0), info[2] != .integer(0), info[4] != .null
            )
            // apish declares no type, so a note beside one is about a table that has been made anew since.
            if type.isEmpty, let note = notesByColumn[info[0]] {
                column.take(key: note[3].text, flags: note[4...].map { $0 == .null ? nil : $0 == .integer(1) })
            }
            return column
        }
    }

    private func writeNotes() throws {
        try database.run(
            "CREATE TABLE IF NOT EXISTS \(Self.notes) (version, table_name COLLATE NOCASE, column_name, key, booleans, json, nulls, json_blobs)"
        )
        try database.run("DELETE FROM \(Self.notes) WHERE table_name = ?", [.text(name)])
        let statement = try Statement("INSERT INTO \(Self.notes) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", in: database)
        for column in columns where column.isOurs {
            let flags = column.flags.map { $0.map { SQLValue.integer($0 ? 1 : 0) } ?? .null }
            try statement.bind([.integer(Self.version), .text(name), .text(column.name), .text(column.key)] + flags)
            try statement.step()
        }
    }
}
