import CSQLite
import Failures
import JSON
import ModuleKit
import Platform
import Rows
import Text

/// A `SELECT` over rows. It runs on a database in memory, and can read nothing else.
package struct RowQuery {
    /// What a query may read.
    package struct Sources {
        /// The rows of a table, if there is one of that name.
        let table: (String) throws -> RowStream?
        let tableNames: [String]
        /// One for each `?`.
        let values: [JSON]
        let calendar: LocalCalendar
        /// Is told what may make the answer another than was meant.
        let warn: (String) -> Void

        package init(
            table: @escaping (String) throws -> RowStream?, tableNames: [String], values: [JSON],
            calendar: LocalCalendar,
            warn: @escaping (String) -> Void
        ) {
            self.table = table
            self.tableNames = tableNames
            self.values = values
            self.calendar = calendar
            self.warn = warn
        }
    }

    private let text: QueryText
    private let sources: Sources
    /// Where a range of the text's scalars stands in the user's line.
    private let place: (Range<Int>) -> Span?
    private let tables: [RowTable]
    /// The SQL that stands for each token.
    private let pieces: [String]

    package init(_ query: String, over sources: Sources, place: @escaping (Range<Int>) -> Span?) async throws {
        let text = QueryText(query)
        self.text = text
        self.sources = sources
        self.place = place
        var tables: [RowTable] = []
        for name in text.tableNames.distinct(by: { $0.lowercased() }) {
            guard let rows = try sources.table(name) else { continue }
            tables.append(try await RowTable(reading: rows, named: name, for: text))
        }
        self.tables = tables
        let warnings = QueryWarnings(text: text, values: sources.values, warn: sources.warn)
        pieces = try QueryRewriter(text, over: tables, warnings: warnings).pieces
    }

    /// Runs the query, hands each row to `visit`, and returns the names of the columns.
    package func run(_ visit: (_ names: [String], _ values: [JSON]) throws -> Void) throws -> [String] {
        do {
            defer { withExtendedLifetime(tables) {} }
            let statement = try prepare()
            let names = columnNames(of: statement)
            let all = tables.flatMap(\.columns)
            let origins = statement.columns.map { origin(ofType: statement.declaredType(of: $0), among: all) }
            let makesJSON = text.makesJSON
            let picksLongIntegers = text.picksValues && all.contains(where: \.needsExactOrder)
            while try statement.step() {
                let values = zip(statement.columns, origins).map { column, origin in
                    origin?.restore(statement.value(of: column))
                        ?? computed(column, of: statement, mayBeJSON: makesJSON, mayBeLong: picksLongIntegers)
                }
                try visit(names, values)
            }
            return names
        } catch let error as SQLiteError {
            try Task.checkCancellation()
            throw failure(for: error)
        }
    }

    /// The column that a result comes from unchanged, by the number in its declared type.
    private func origin(ofType type: String?, among all: [QueryColumn]) -> QueryColumn? {
        guard let number = type?.split(separator: "_").last.flatMap({ Int($0) }), all.indices.contains(number) else {
            return nil
        }
        // The type is that of one side of a union, and the other side's 1 may be a number.
        return all[number].survey.isBoolean && text.has("union") ? nil : all[number]
    }

    private func prepare() throws -> Statement {
        let database = try Database(path: ":memory:", flags: SQLITE_OPEN_READWRITE)
        // Otherwise a large sort would spill into a file.
        try database.run("PRAGMA temp_store = MEMORY")
        try QueryFunctions.register(in: database, calendar: sources.calendar, warn: sources.warn)
        var columnsBefore = 0
        for table in tables {
            try table.register(in: database, firstNumber: columnsBefore)
            columnsBefore += table.columns.count
        }
        sqlite3_set_authorizer(
            database.handle,
            { _, action, table, _, _, _ in
                // Connecting a virtual table counts as an update of the schema, though nothing is written.
                let isConnecting = action == SQLITE_UPDATE && table.map(String.init(cString:)) == "sqlite_master"
                return isConnecting || [SQLITE_SELECT, SQLITE_READ, SQLITE_FUNCTION, SQLITE_RECURSIVE].contains(action)
                    ? SQLITE_OK : SQLITE_DENY
            }, nil)
        guard ["select", "with", "values"].contains(text.tokens.first { $0.kind != .gap }?.keyword) else {
            throw Failure(SQLProblem.notAQuery)
        }
        let statement: Statement
        do {
            statement = try Statement(pieces.joined(), in: database)
        } catch {
            guard try addMissingColumnIfAllowed(after: error) else { throw error }
            return try prepare()
        }
        guard !statement.hasFurtherStatement, sqlite3_stmt_readonly(statement.handle) != 0 else {
            throw Failure(SQLProblem.notAQuery)
        }
        guard sqlite3_bind_parameter_count(statement.handle) == sources.values.count else {
            throw Failure(SQLProblem.ownPlaceholder)
        }
        try statement.bind(sources.values.map(SQLValue.init(binding:)))
        return statement
    }

    /// Any path will do where there are no rows, so that a daily script survives a quiet day. Returns whether one was added.
    private func addMissingColumnIfAllowed(after error: SQLiteError) throws -> Bool {
        guard let path = unknownMention(in: error)?.path,
            let table = tables.first(where: {
                $0.results.mayLack(path) && !$0.columns.contains { $0.path.description == path }
            })
        else { return false }
        try table.add(JSONPath(path), isHidden: true)
        return true
    }

    private func unknownMention(in error: SQLiteError) -> QueryText.Mention? {
        guard error.message.hasPrefix("no such column: ") else { return nil }
        let name = error.message.dropFirst("no such column: ".count).replacing("\"", with: "")
        let token = error.offset.flatMap(token(atByte:))
        return text.mentions.first { $0.token == token }
            ?? text.mentions.first { name.hasPrefix([$0.table, $0.path].joinedIfAny(".") ?? "") }
    }

    private func token(atByte offset: Int) -> Int? {
        var end = 0
        return pieces.firstIndex { piece in
            end += piece.utf8.count
            return offset < end
        }
    }

    private func failure(for error: SQLiteError) -> Failure {
        if let mention = unknownMention(in: error) {
            let nearest = tables.lazy.compactMap { $0.results.nearestPath(to: mention.path) }.first
            return Failure(
                SQLProblem.unknownColumn(mention.path), at: place(text.tokens[mention.token].range), suggestion: nearest
            )
        }
        if error.message.hasPrefix("no such table: ") {
            let name = String(error.message.dropFirst("no such table: ".count))
            let span = text.tokens.first { $0.text == name }.flatMap { place($0.range) }
            return Failure(SQLProblem.unknownTable(name), at: span, suggestion: sources.tableNames.nearest(to: name))
        }
        guard error.code != SQLITE_AUTH else { return Failure(SQLProblem.notAQuery) }
        let usage = QueryFunctions.usage(ofFunctionIn: error.message)
        return Failure(
            SQLProblem.rejected(error.message + (usage.map { "; it is " + $0 } ?? "")),
            at: error.offset.flatMap(token(atByte:)).flatMap { place(text.tokens[$0].range) })
    }

    /// A column with no name of its own is called after its expression, as the user typed that.
    private func columnNames(of statement: Statement) -> [String] {
        let rewritten = zip(pieces, text.tokens).filter { $0 != $1.text }.sorted { $0.0.count > $1.0.count }
        var taken: Set<String> = []
        return statement.columns.map { column in
            var name = rewritten.reduce(statement.name(of: column)) { $0.replacing($1.0, with: $1.1.text) }
            while !taken.insert(name).inserted { name += "_\(column + 1)" }
            return name
        }
    }

    private func computed(_ column: Int32, of statement: Statement, mayBeJSON: Bool, mayBeLong: Bool) -> JSON {
        switch statement.value(of: column) {
        case .real(let number):
            if abs(number) < 0x1p53, let whole = Int(exactly: number) { return JSON(whole) }
            // One of the rows' own values, such as `max` gives, has no rounding error to hide.
            if tables.contains(where: { $0.columns.contains { $0.survey.longFractions.contains(number) } }) {
                return SQLValue.real(number).json
            }
            if !(abs(number) < 0x1p53) {
                sources.warn("a result is too large for SQL's arithmetic, which keeps 15 digits")
            }
            // At this size, 15 digits would cut off more than a rounding error.
            guard abs(number) < 1e12 else { return SQLValue.real(number).json }
            // SQLite's own text has 15 digits, which hides the errors of binary arithmetic: 0.1 + 0.2 is 0.3.
            let digits = sqlite3_column_text(statement.handle, column).map { String(cString: $0) }
            return digits.flatMap { ExactNumber($0) }.flatMap { ExactNumber($0.canonical) }?.json ?? .null
        case .text(let text):
            // SQLite holds a long integer as text.
            if mayBeLong, let number = JSON(text).spelledNumber, number.isLongInteger { return number.json }
            return (mayBeJSON ? JSON(container: text) : nil) ?? JSON(text)
        case let other:
            return other.json
        }
    }
}
