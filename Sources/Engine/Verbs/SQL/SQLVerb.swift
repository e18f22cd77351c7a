import Checker
import Essentials
import Failures
import JSON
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
        action: .transform { stage in
            let query = try await RowQuery(TypedSQL(stage.call, mayBeQuoted: true), in: stage) {
                try stage.input.take()
            }
            // The stages before it must end, even if the query does not read their rows.
            try await stage.input.settle()
            var lines: [UInt8] = []
            let limit = stage.settings.maximumBody
            let columns = try query.run { names, values in
                JSON.write(object: zip(names, values), to: &lines)
                guard lines.count <= limit else { throw Failure(SQLProblem.resultTooLarge(megabytes: limit >> 20)) }
            }
            var parser = JSONSequenceParser()
            var results = Results([]).summarized(
                as: try parser.values(adding: Data(lines), isEnd: true), columns: columns, by: "sql")
            results.origin = "sql"
            results.footprint = Results.Footprint(bytes: lines.count)
            return .rows(results)
        })

    static let sqlNotes: String = """
        A path is a column, as typed or in double quotes; text goes in single quotes. A column is numeric if its values are \
        numbers, or strings that spell them with no leading zero. $name is bound as a value. 7 / 2 is 3.5. Arrays and objects \
        are JSON text, so json_each works.
        apish adds day, week, month and year of a date or of epoch seconds; days(from, to); distance(lat, lon, lat, lon) in \
        metres; median; regexp; extract(text, regex), the first group; and split(text, separator).
        """
}

extension Parameter {
    static let sqlText: Parameter = .operand("text", .init("SQL", shape: .sql), "SQL", [.required, .repeatable])
}

/// The SQL of a stage, with a `?` in the place of each expansion.
struct TypedSQL {
    var text: String
    let expansions: [Expansion]
    let span: Span?
    /// How many scalars were put before what the user typed; fewer than none, if some were taken away.
    var shift: Int = 0

    init(_ call: Call, mayBeQuoted: Bool) {
        let words = call.operandWords
        text = words.map { $0.text { _ in "?" } }.joined(separator: " ")
        expansions = words.flatMap(\.expansions)
        span = words.covering
        // A query in quotes has lost its opening quote.
        if mayBeQuoted, words.count == 1, words[0].bare.isEmpty { shift = -1 }
    }

    /// The first of these names that stands with a `$` inside quotes, where nothing is expanded.
    func firstQuoted(of names: [String]) -> String? {
        // Every `$name` outside quotes has already become a `?`.
        let afterDollars = text.split(separator: "$", omittingEmptySubsequences: false).dropFirst()
        let quotedNames = afterDollars.map { rest in
            String(rest.drop { $0 == "{" }.prefix { $0.isLetter || $0.isNumber || $0 == "_" })
        }
        return quotedNames.first(where: names.contains)
    }

    func place(of range: Range<Int>) -> Span? {
        guard var place = span else { return nil }
        let start = place.columns.lowerBound + range.lowerBound - shift
        // What lies on a later line, or outside what was typed, has no column of its own.
        if place.columns.contains(start) { place.columns = start..<min(start + range.count, place.columns.upperBound) }
        return place
    }
}

extension RowQuery {
    init(_ typed: TypedSQL, in stage: Invocation, rows: @escaping () throws -> RowStream) async throws {
        let values = try typed.expansions.map {
            try stage.expander.value(of: $0, at: typed.span ?? Span(line: 1, columns: 0..<0))
        }
        if let name = typed.firstQuoted(of: stage.expander.variableNames + ["today"]) {
            stage.notices.warn("in quotes, $\(name) is plain text; leave them out, or write '%' || $\(name) || '%'")
        }
        let keptNames = stage.expander.keptNames
        let sources = Sources(
            table: { name in
                if name.equalsIgnoringCase("rows") { return try rows() }
                return try keptNames.matching(name).map { RowStream(try stage.kept($0, at: typed.span)) }
            }, tableNames: ["rows"] + keptNames, values: values, calendar: stage.calendar, warn: stage.notices.warn)
        try await self.init(typed.text, over: sources, place: typed.place)
    }
}
