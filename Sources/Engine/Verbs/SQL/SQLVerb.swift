import Checker
import Failures
import Language
import ModuleKit
import Rows
import Runtime
import SQLite
import Text

extension Verb {
    static let sql: Verb = .init(
        name: "sql", summary: "Run an SQL query over the rows",
        notes:
            "It is SQLite's SELECT, over the table `rows` and each kept name, up to the first | outside quotes. It sends no "
            + "request and touches no file. " + sqlNotes,
        usage: "sql QUERY", parameters: [.sqlText],
        traits: [.reshapes, .takesSQL, .takesOnlyWords, .expandsItself],
        examples: [
            "github repos mira-example | sql select language, sum(stargazers_count) as stars from rows group by 1 order by 2 desc"
        ],
        plan: { operands, _ in
            let typed = TypedSQL(operands.call, mayBeQuoted: true)
            let query = try RowQuery(query: typed.text, placeholders: typed.expansions.count, place: typed.place)
            return .transform { stage in
                let surroundings = try typed.surroundings(in: stage)
                let tables = try await query.gatherTables(in: stage, surroundings) { try stage.input.take(.wholeList) }
                // The stages before it must end, even if the query does not read their rows.
                try await stage.input.settle()
                let (rows, columns) = try query.rows(from: tables, in: surroundings)
                var results = Batch([], provenance: Provenance(origin: "sql")).summarized(
                    as: rows, columns: columns, by: "sql")
                results.schema.sources = tables.flatMap(\.sample.schema.sources)
                return .rows(results)
            }
        })

    static let sqlNotes: String = """
        A path is a column, as typed or in double quotes; text goes in single quotes. Numbers and dates mean what they \
        mean to `where`, and arithmetic on other text is a mistake. $name is bound as a value. 7 / 2 is 3.5. Arrays and \
        objects are JSON text, so json_each works.
        apish adds day, week, month and year of a date; days(from, to); distance(lat, lon, lat, lon) in metres; median, \
        percentile(x, 95) and stddev; regexp; extract(text, regex), the first group; split(text, separator); bool; and unbase64.
        """
}

extension Parameter {
    static let sqlText: Parameter = .operand("text", .init("SQL", shape: .sql), "SQL", [.required, .repeatable])
}

/// The SQL of a stage, with a `?` in the place of each expansion.
struct TypedSQL: Sendable {
    var text: String
    let expansions: [Expansion]
    let span: Span?
    /// How many of the scalars that the user typed stand before the text.
    var skipped: Int = 0

    init(_ call: Call, mayBeQuoted: Bool) {
        let words = call.operandWords
        text = words.map { $0.text { _ in "?" } }.joined(separator: " ")
        expansions = words.flatMap(\.expansions)
        span = words.covering
        // A query in quotes has lost its opening quote.
        if mayBeQuoted, words.count == 1, words[0].bare.isEmpty { skipped = 1 }
    }

    @Sendable func place(of range: Range<Int>) -> Span? {
        guard var place = span else { return nil }
        let start = place.columns.lowerBound + skipped + range.lowerBound
        // What lies on a later line has no column of its own.
        if place.columns.contains(start) { place.columns = start..<min(start + range.count, place.columns.upperBound) }
        return place
    }

    func surroundings(in stage: Invocation) throws -> RowQuery.Surroundings {
        if let name = firstQuoted(of: stage.expander.variableNames + ["today"]) {
            stage.notices.warn(VerbProblem.variableInQuotes(name))
        }
        let values = try expansions.map { try stage.expander.value(of: $0, at: span ?? Span(line: 1, columns: 0..<0)) }
        return RowQuery.Surroundings(values: values, stated: stage.settings.notation, calendar: stage.calendar)
    }

    /// The first of these names that stands with a `$` inside quotes, where nothing is expanded.
    private func firstQuoted(of names: @autoclosure () -> [String]) -> String? {
        // Every `$name` outside quotes has already become a `?`.
        let afterDollars = text.split(separator: "$", omittingEmptySubsequences: false).dropFirst()
        let quotedNames = afterDollars.map { rest in
            String(rest.drop { $0 == "{" }.prefix { $0.isLetter || $0.isNumber || $0 == "_" })
        }
        return quotedNames.first { names().contains($0) }
    }
}

extension RowQuery {
    /// Reads each table that it names. `rows` is called only if that is one of them.
    func gatherTables(in stage: Invocation, _ surroundings: Surroundings, rows: () throws -> RowStream) async throws
        -> [GatheredRows]
    {
        let keptNames = stage.expander.keptNames
        var gathered: [GatheredRows] = []
        for (name, span) in tables {
            let stream: RowStream
            if name.equalsIgnoringCase(Self.rowsTable) {
                stream = try rows()
            } else if let kept = keptNames.matching(name) {
                stream = RowStream(try stage.kept(kept, at: span, need: .wholeList))
            } else {
                throw Failure(
                    SQLProblem.unknownTable(name), at: span,
                    suggestion: ([Self.rowsTable] + keptNames).nearest(to: name))
            }
            gathered.append(try await makeGatherer(in: surroundings).gather(stream, named: name))
        }
        return gathered
    }
}
