import CSQLite
import Failures
import JSON
import Platform
import Text
import Values

/// A query that SQLite has prepared, on a connection of its own.
final class QueryRun {
    private let statement: Statement
    private let values: QueryValues
    private let tables: [VirtualTable]
    /// The paths that only a subquery's `*` needs to show.
    private let extraColumns: Set<String>
    /// Whether it calls a function whose result is an array or an object.
    private let makesJSON: Bool
    private var checkedSize: Int = 0

    init(_ sql: String, scope: QueryScope, extraColumns: Set<String>, in surroundings: RowQuery.Surroundings) throws {
        let columns = scope.allColumns
        for (position, column) in columns.enumerated() { column.number = position + 1 }
        let values = QueryValues(columns: columns, stated: surroundings.stated, calendar: surroundings.calendar)
        self.values = values
        self.extraColumns = extraColumns
        tables = scope.tables.map { VirtualTable($0, values: values, isGrouped: scope.names.hasGroups) }
        makesJSON = scope.names.functions.contains { $0 == "split" || $0.hasPrefix("json") }

        let database = try Database(inMemoryWithin: MemoryBudget.room)
        try values.register(in: database)
        for table in tables { try table.register(in: database) }
        database.allowOnlyQueries()
        statement = try Statement(sql, in: database)
        guard !sql.utf8.contains(0) else { throw Failure(SQLProblem.notAQuery) }
        for (position, value) in zip(Int32(1)..., surroundings.values) { try bind(value, at: position) }
    }

    /// Whether SQLite's own types would not give a `$name`'s value back as it is.
    static func isSpelt(_ value: JSON) -> Bool {
        value.withCell { cell in
            guard cell.kind == .string || cell.kind == .number else { return cell.kind != .null }
            guard let number = Number(plain: cell.bytes), !cell.looksLikeCode else { return false }
            return !number.fitsMachineNumber || !number.description.utf8.elementsEqual(cell.bytes)
        }
    }

    /// Returns whether there is a row to read.
    func step() throws -> Bool {
        do { return try statement.step() } catch { throw values.failure ?? error }
    }

    /// The columns of the result, each under a name of its own.
    var resultColumns: [(position: Int32, name: String)] {
        var taken: Set<String> = []
        return statement.columns.filter { !extraColumns.contains(statement.name(of: $0)) }.map { column in
            var name = statement.name(of: column)
            while !taken.insert(name).inserted { name += "_\(column + 1)" }
            return (column, name)
        }
    }

    /// For an expression's query, the row that the value at hand belongs to.
    var position: Int { Int(sqlite3_column_int64(statement.handle, 0)) }

    /// Lends one value of the row at hand.
    func withResult(_ column: Int32, _ body: (Cell) -> Void) {
        let value = sqlite3_column_value(statement.handle, column)
        guard sqlite3_value_type(value) != SQLITE_BLOB else { return SQLValue(value).json.withCell(body) }
        switch values.argument(value) {
        case .null:
            body(.null)
        case .number(let number):
            number.withCell(body)
        case .spelt(let cell, let column):
            body(column?.restored(cell) ?? cell)
        case .text(let bytes):
            if makesJSON, let container = JSON(container: bytes) { return container.withCell(body) }
            // SQLite's functions can cut a letter in two.
            String(bytes).withBytes { body(Cell(.string, $0)) }
        }
    }

    /// Throws once the result has outgrown the budget. It looks only after each megabyte.
    func checkMemory(ofResult size: Int) throws {
        guard size - checkedSize > 1 << 20 else { return }
        checkedSize = size
        try MemoryBudget.check()
    }

    private func bind(_ value: JSON, at position: Int32) throws {
        guard Self.isSpelt(value) else {
            let number = value.withCell { $0.looksLikeCode ? nil : Number(plain: $0.bytes) }
            return try statement.bind(
                number.map(SQLValue.init) ?? (value.kind == .null ? .null : .text(value.plainText)), at: position)
        }
        _ = value.withCell { cell in
            Spelt.withText(of: cell, column: Spelt.noColumn) {
                sqlite_bind_copy(statement.handle, position, $0.baseAddress, $0.count, 0)
            }
        }
    }
}
