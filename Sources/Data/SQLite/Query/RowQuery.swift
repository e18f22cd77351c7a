import CSQLite
import Failures
import JSON
import Platform
import Rows
import Text
import Values

/// A `SELECT` over rows, or one expression for each. It runs on a database in memory, and can read nothing else.
package struct RowQuery: Sendable {
    /// What a run needs beside its rows.
    package struct Surroundings: Sendable {
        /// One for each `?`.
        let values: [JSON]
        let stated: Notation
        let calendar: LocalCalendar

        package init(values: [JSON], stated: Notation, calendar: LocalCalendar) {
            self.values = values
            self.stated = stated
            self.calendar = calendar
        }

        fileprivate func column(_ path: JSONPath, at span: Span?) -> Column {
            let column = Column(path, at: span, survey: Survey(stated: stated, zone: calendar.zone))
            column.matchesAnyCase = true
            return column
        }
    }

    package static let rowsTable: String = "rows"

    private let select: Select
    private let names: SQLParser.Names
    /// Where a range of the text's scalars stands in the user's line.
    private let place: @Sendable (Range<Int>) -> Span?

    package init(query text: String, placeholders: Int, place: @escaping @Sendable (Range<Int>) -> Span?) throws {
        var parser = SQLParser(text, place: place)
        try self.init(parser.wholeQuery(), names: parser.names, placeholders: placeholders, place: place)
    }

    /// The query that gives each row's position, and its value of an expression.
    package init(expression text: String, placeholders: Int, place: @escaping @Sendable (Range<Int>) -> Span?) throws {
        var parser = SQLParser(text, place: place)
        parser.names.tableAliases[Self.rowsTable] = Self.rowsTable
        parser.selectDepth = 1
        var core = Select.Core()
        core.results = [
            .star(VirtualTable.positionColumn.asSQLName),
            .value(try parser.wholeExpression(), alias: "value", spelling: ""),
        ]
        core.source = [.text("FROM " + Self.rowsTable.asSQLName)]
        guard !parser.names.hasTotalOfAllRows else { throw Failure(SQLProblem.notOneValuePerRow) }
        parser.names.tables.append(Mention(qualifier: nil, path: Self.rowsTable, range: 0..<0))
        try self.init(Select(cores: [core]), names: parser.names, placeholders: placeholders, place: place)
    }

    private init(
        _ select: Select, names: SQLParser.Names, placeholders: Int, place: @escaping @Sendable (Range<Int>) -> Span?
    ) throws {
        guard names.placeholderCount == placeholders else { throw Failure(SQLProblem.ownPlaceholder) }
        self.select = select
        self.names = names
        self.place = place
    }

    /// The tables that it reads, each with its place.
    package var tables: [(name: String, span: Span?)] {
        names.tables.filter { !names.commonTables.contains($0.path.lowercased()) }.distinct { $0.path.lowercased() }.map
        { ($0.path, place($0.range)) }
    }

    /// Whether a row's value depends on other rows, as it does in a window or a subquery.
    package var looksAtOtherRows: Bool {
        names.hasWindow || names.selectCount > 0 || names.mentions.contains { names.explains($0.path) }
    }

    /// What takes from one table's rows all that this query needs.
    package func makeGatherer(in surroundings: Surroundings) -> RowGatherer {
        RowGatherer(
            mentioned: Dictionary(uniqueKeysWithValues: columns(in: surroundings)),
            hasStar: names.hasStar || names.hasNaturalJoin
        ) { surroundings.column($0, at: nil) }
    }

    /// A column for each path that it names.
    package func columns(in surroundings: Surroundings) -> [(path: String, column: Column)] {
        names.mentions.distinct(by: \.path).map {
            ($0.path, surroundings.column(JSONPath($0.path), at: place($0.range)))
        }
    }

    /// Runs a query, and returns its rows and the names of their columns.
    package func rows(from tables: [GatheredRows], in surroundings: Surroundings) throws -> (
        rows: [JSON], columns: [String]
    ) {
        let builder = JSONBuilder()
        var columns: [(position: Int32, name: String)] = []
        try run(over: tables, in: surroundings) { run in
            columns = run.resultColumns
            let keys = columns.map { builder.key($0.name) }
            while try run.step() {
                builder.addObject {
                    for (column, key) in zip(columns, keys) {
                        builder.add(key)
                        run.withResult(column.position, builder.add)
                    }
                }
                try run.checkMemory(ofResult: builder.size)
            }
        }
        return (try builder.finish(), columns.map(\.name))
    }

    /// Runs an expression that needs no other row on one batch, whose columns a stream has settled.
    package func values(
        for batch: Batch, by columns: [String: SettledColumn], rowsBefore: Int, in surroundings: Surroundings
    ) throws -> Cells {
        let table = GatheredRows(batch, named: Self.rowsTable, columns: columns)
        return try values(from: [table], rowsBefore: rowsBefore, in: surroundings)
    }

    /// Runs an expression, and returns a value for each row of the table `rows`.
    package func values(from tables: [GatheredRows], rowsBefore: Int = 0, in surroundings: Surroundings) throws -> Cells
    {
        let count = tables.first { $0.name.lowercased() == Self.rowsTable }?.count ?? 0
        let values = Cells(expectedCount: count)
        var (places, size) = (Array(0..<count), 0)
        try run(over: tables, rowsBefore: rowsBefore, in: surroundings) { run in
            while try run.step() {
                guard places.indices.contains(run.position) else { throw Failure(SQLProblem.notOneValuePerRow) }
                places[run.position] = values.endIndex
                run.withResult(1) { cell in
                    values.append(cell)
                    size += cell.bytes.count
                }
                try run.checkMemory(ofResult: size)
            }
        }
        guard values.count == count else { throw Failure(SQLProblem.notOneValuePerRow) }
        // A window gives the rows in its own order.
        return places.elementsEqual(places.indices) ? values : values.picking(places[...])
    }

    private func run(
        over gathered: [GatheredRows], rowsBefore: Int = 0, in surroundings: Surroundings,
        _ body: (QueryRun) throws -> Void
    ) throws {
        let tables = gathered.map(RowTable.init)
        let extras = try addColumns(to: tables)
        let scope = QueryScope(
            tables: tables, names: names, speltPlaceholders: surroundings.values.map(QueryRun.isSpelt))
        let sql = try Translator(scope: scope).sql(of: select)
        do {
            try body(QueryRun(sql, scope: scope, extraColumns: extras, in: surroundings))
        } catch let error as SQLiteError {
            try Task.checkCancellation()
            throw failure(for: error, in: scope)
        } catch let failure as Failure {
            guard case .otherKind(let text, _)? = failure.problem as? ValueProblem,
                let row = tables.lazy.compactMap({ $0.firstRow(with: text) }).first
            else { throw failure }
            throw failure.within(.row(rowsBefore + row))
        }
    }

    /// Gives the tables the columns of `*`, and the paths that the query names.
    ///
    /// A path must be seen through the `*` of a subquery, so there it is shown too. Returns the names of those.
    private func addColumns(to tables: [RowTable]) throws -> Set<String> {
        for table in tables {
            for column in table.rows.starred { try table.add(column, for: column.path.description, isHidden: false) }
        }
        let shown = Set(tables.flatMap(\.columns).map(\.name))
        for mention in names.mentions {
            let candidates = QueryScope.tables(for: mention, among: tables, names: names).compactMap { table in
                table.rows.mentioned[mention.path].map { (table: table, column: $0) }
            }
            var chosen = candidates.filter { $0.column.presence == .known || $0.table.column(for: mention.path) != nil }
            // Any path will do where there are no rows, so that a daily script survives a quiet day.
            if chosen.isEmpty, !names.explains(mention.path) {
                chosen += candidates.filter { $0.column.presence == .open }.prefix(1)
            }
            for (table, column) in chosen where table.column(for: mention.path) == nil {
                try table.add(column, for: mention.path, isHidden: !names.hasInnerStar)
            }
        }
        return Set(tables.flatMap(\.columns).map(\.name)).subtracting(shown).subtracting(names.selectedPaths)
    }

    private func failure(for error: SQLiteError, in scope: QueryScope) -> Failure {
        if let unknown = names.mentions.first(where: { scope.columns(for: $0).isEmpty && !names.explains($0.path) }) {
            let nearest = scope.tables.lazy.compactMap { $0.rows.sample.nearestPath(to: unknown.path) }.first
            let needsQuotes =
                nearest?.utf8.contains { $0 < 0x80 && !$0.isLetterOrDigit && !"_.[]".utf8.contains($0) } == true
            return Failure(
                SQLProblem.unknownColumn(unknown.path), at: place(unknown.range),
                suggestion: needsQuotes ? nearest?.asSQLName : nearest)
        }
        if error.code == SQLITE_FULL { return Failure(SQLProblem.sortTooLarge) }
        if error.code == SQLITE_NOMEM || error.code == SQLITE_TOOBIG { return MemoryBudget.exceeded.failure }
        return Failure(error.code == SQLITE_AUTH ? SQLProblem.notAQuery : .rejected(error.message))
    }
}
