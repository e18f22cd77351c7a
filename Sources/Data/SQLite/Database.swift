import CSQLite
import Essentials
import Platform
import Text

/// An error in SQLite's own words.
struct SQLiteError: Error {
    let code: Int32
    let message: String
}

/// A connection. Cancelling the task stops whatever it is doing or waiting for.
final class Database {
    let handle: OpaquePointer?
    private var wait: (file: File, patience: Patience)?

    /// One for a query, whose heap may grow by so many bytes.
    convenience init(inMemoryWithin room: Int) throws(SQLiteError) {
        // A value is copied out of SQLite's heap, so that gets only half.
        sqlite3_hard_heap_limit64(room == .max ? 0 : sqlite3_memory_used() + Int64(max(room / 2, 1 << 20)))
        try self.init(path: ":memory:", flags: SQLITE_OPEN_READWRITE, fileSystem: "memdb")
        sqlite_refuse_quoted_strings(handle)
        // Only a sort that may spill into files goes in short runs and on several threads. These files are in memory.
        try run("PRAGMA temp_store = FILE")
        try run("PRAGMA threads = 2")
    }

    /// It is opened for writing where that is allowed, so that SQLite can roll back what a killed writer left.
    convenience init(_ file: File, creating: Bool, patience: Patience) throws(SQLiteError) {
        sqlite3_hard_heap_limit64(0)
        // A relative name could be taken for `:memory:` or a URI.
        try self.init(
            path: file.path.hasPrefix("/") ? file.path : "./" + file.path,
            flags: SQLITE_OPEN_READWRITE | (creating ? SQLITE_OPEN_CREATE : 0))
        wait = (file, patience)
        sqlite3_busy_handler(
            handle,
            { owner, tries in
                guard let owner, let (file, patience) = Unmanaged<Database>.fromOpaque(owner).takeUnretainedValue().wait
                else { return 0 }
                usleep(useconds_t(Patience.pause * 1e6))
                return patience.goesOn(waitingFor: file, tries: Int(tries)) ? 1 : 0
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    private init(path: String, flags: Int32, fileSystem: String? = nil) throws(SQLiteError) {
        var opened: OpaquePointer?
        let code = sqlite3_open_v2(path, &opened, flags | SQLITE_OPEN_NOMUTEX, fileSystem)
        handle = opened
        try check(code)
        sqlite3_progress_handler(handle, 10_000, { _ in Task.isCancelled ? 1 : 0 }, nil)
    }

    // This also rolls back a transaction that is still open.
    deinit { sqlite3_close_v2(handle) }

    /// The rows that the latest statement wrote itself, and all that the connection has written, with its triggers'.
    var changes: (latest: Int, total: Int) { (Int(sqlite3_changes64(handle)), Int(sqlite3_total_changes64(handle))) }

    func allowOnlyQueries() {
        sqlite3_set_authorizer(
            handle,
            { _, action, table, _, _, _ in
                // Connecting a virtual table counts as an update of the schema, though nothing is written.
                let isConnecting = action == SQLITE_UPDATE && table.map(String.init(cString:)) == "sqlite_master"
                return isConnecting || [SQLITE_SELECT, SQLITE_READ, SQLITE_FUNCTION, SQLITE_RECURSIVE].contains(action)
                    ? SQLITE_OK : SQLITE_DENY
            }, nil)
    }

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
        throw SQLiteError(code: code, message: String(cString: sqlite3_errmsg(handle)))
    }
}

extension String {
    /// The text as a name in SQL, whatever characters it has.
    var asSQLName: String {
        "\"" + unicodeScalars.map { $0 == "\"" ? "\"\"" : $0 == "\0" ? "\u{FFFD}" : String($0) }.joined() + "\""
    }
}
