import CSQLite
import Essentials
import Rows

/// An error in SQLite's own words.
struct SQLiteError: Error {
    let code: Int32
    let message: String
    /// The byte of the statement that it is about.
    var offset: Int?
}

/// A connection. Cancelling the task stops whatever it is doing or waiting for.
final class Database {
    /// How long another writer is waited for, in steps of 10 ms.
    private static let busyRetryLimit: Int32 = 6000

    let handle: OpaquePointer?

    init(path: String, flags: Int32) throws(SQLiteError) {
        var opened: OpaquePointer?
        let code = sqlite3_open_v2(path, &opened, flags | SQLITE_OPEN_NOMUTEX, nil)
        handle = opened
        try check(code)
        sqlite_refuse_quoted_strings(handle)
        sqlite3_progress_handler(handle, 10_000, { _ in Task.isCancelled ? 1 : 0 }, nil)
        sqlite3_busy_handler(
            handle,
            { _, tries in
                usleep(10_000)
                return Task.isCancelled || tries > Database.busyRetryLimit ? 0 : 1
            }, nil)
    }

    // This also rolls back a transaction that is still open.
    deinit { sqlite3_close_v2(handle) }

    /// The rows that this connection has written so far, with those that its triggers wrote.
    var changeCount: Int { Int(sqlite3_total_changes64(handle)) }

    /// Runs one statement, and returns its rows.
    @discardableResult
    func run(_ text: String, _ values: [SQLValue] = []) throws(SQLiteError) -> [[SQLValue]] {
        let statement = try Statement(text, in: self)
        try statement.bind(values)
        var rows: [[SQLValue]] = []
        while try statement.step() { rows.append(statement.columns.map(statement.value)) }
        return rows
    }

    func check(_ code: Int32) throws(SQLiteError) {
        guard code != SQLITE_OK, code != SQLITE_ROW, code != SQLITE_DONE else { return }
        let offset = Int(sqlite3_error_offset(handle))
        throw SQLiteError(
            code: code, message: String(cString: sqlite3_errmsg(handle)), offset: offset < 0 ? nil : offset)
    }
}

extension String {
    /// The text as a name in SQL, whatever characters it has.
    var asSQLName: String {
        "\"" + unicodeScalars.map { $0 == "\"" ? "\"\"" : $0 == "\0" ? "\u{FFFD}" : String($0) }.joined() + "\""
    }
}
