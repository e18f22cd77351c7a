import CSQLite

/// A prepared statement. It keeps its connection open.
final class Statement {
    let handle: OpaquePointer?
    private let database: Database
    /// Whether the text had another statement after this one.
    let hasFurtherStatement: Bool

    init(_ text: String, in database: Database) throws(SQLiteError) {
        var prepared: OpaquePointer?
        var rest = ""
        let code = text.withCString { start in
            var tail: UnsafePointer<CChar>?
            defer { rest = tail.map(String.init(cString:)) ?? "" }
            return sqlite3_prepare_v2(database.handle, start, -1, &prepared, &tail)
        }
        handle = prepared
        self.database = database
        // SQLite reads no further than a NUL.
        hasFurtherStatement = text.utf8.contains(0) || !rest.allSatisfy { $0.isWhitespace || $0 == ";" }
        try database.check(code)
    }

    deinit { sqlite3_finalize(handle) }

    var columns: Range<Int32> { 0..<sqlite3_column_count(handle) }

    func name(of column: Int32) -> String { sqlite3_column_name(handle, column).map(String.init(cString:)) ?? "" }

    /// The type that was declared for a result that is a plain column, also through a subquery.
    func declaredType(of column: Int32) -> String? {
        sqlite3_column_decltype(handle, column).map(String.init(cString:))
    }

    /// Readies the statement to run again, with these values.
    func bind(_ values: [SQLValue]) throws(SQLiteError) {
        sqlite3_reset(handle)
        for (position, value) in zip(Int32(1)..., values) {
            switch value {
            case .null: try database.check(sqlite3_bind_null(handle, position))
            case .integer(let number): try database.check(sqlite3_bind_int64(handle, position, Int64(number)))
            case .real(let number): try database.check(sqlite3_bind_double(handle, position, number))
            case .text(let text): try database.check(sqlite_bind_copy(handle, position, text, text.utf8.count, 0))
            case .blob(let bytes):
                try database.check(
                    sqlite_bind_copy(
                        handle, position, bytes.map { CChar(truncatingIfNeeded: $0) } + [0], bytes.count, 1))
            }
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
