import CSQLite

/// A prepared statement. It keeps its connection open.
final class Statement {
    let handle: OpaquePointer?
    private let database: Database

    init(_ text: String, in database: Database) throws(SQLiteError) {
        var prepared: OpaquePointer?
        let code = sqlite3_prepare_v2(database.handle, text, -1, &prepared, nil)
        handle = prepared
        self.database = database

        try database.check(code)
    }

    deinit { sqlite3_finalize(handle) }

    var columns: Range<Int32> { 0..<sqlite3_column_count(handle) }

    func name(of column: Int32) -> String { sqlite3_column_name(handle, column).map(String.init(cString:)) ?? "" }

    func reset() { sqlite3_reset(handle) }

    /// Readies the statement to run again, with these values.
    func bind(_ values: [SQLValue]) throws(SQLiteError) {
        reset()
        for (position, value) in zip(Int32(1)..., values) { try bind(value, at: position) }
    }

    func bind(_ value: SQLValue, at position: Int32) throws(SQLiteError) {
        switch value {
        case .null: try database.check(sqlite3_bind_null(handle, position))
        case .integer(let number): try database.check(sqlite3_bind_int64(handle, position, Int64(number)))
        case .real(let number): try database.check(sqlite3_bind_double(handle, position, number))
        case .text(let text): try database.check(sqlite_bind_copy(handle, position, text, text.utf8.count, 0))
        case .blob(let bytes): try database.check(sqlite_bind_copy(handle, position, bytes, bytes.count, 1))
        }
    }

    /// Returns whether there is a row to read.
    @discardableResult
    func step() throws(SQLiteError) -> Bool {
        let code = sqlite3_step(handle)
        try database.check(code)
        return code == SQLITE_ROW
    }

    /// Whether JSON can hold the value, as it cannot an infinity or bytes that only claim to be text.
    func isJSON(_ column: Int32) -> Bool {
        switch sqlite3_column_type(handle, column) {
        case SQLITE_FLOAT:
            return sqlite3_column_double(handle, column).isFinite
        case SQLITE_TEXT:
            let start = sqlite3_column_text(handle, column)
            let bytes = UnsafeBufferPointer(start: start, count: Int(sqlite3_column_bytes(handle, column)))
            return String(validating: bytes, as: UTF8.self) != nil
        default:
            return true
        }
    }

    func value(of column: Int32) -> SQLValue { SQLValue(sqlite3_column_value(handle, column)) }
}
