import Assistants
import Checker
import Endpoints
import Formats
import Foundation
import JSON
import Language
import Manifests
import ModuleKit
import OAuth
import OpenAPI
import Platform
import Registry
import Rows
import Runtime
import SQLite
import Values
import Verbs
import Workbooks
import YAML

/// Each of our parsers, fed any bytes. None may trap, and what one accepts must survive being written and read again.
package let fuzzTargets: [String: @Sendable (Data) -> Void] = [
    "json": { data in
        guard let json = try? JSON(parsing: data) else { return }
        func visit(_ value: JSON) {
            if let number = value.scalar.flatMap({ ExactNumber($0) }) {
                precondition(number.json.kind == .number && !(number < number))
            }
            _ = (value.date, value.url, value.line)
            for child in value.elements + value.members.map(\.value) { visit(child) }
        }
        visit(json)
        precondition((try? JSON(parsing: json.data))?.data == json.data)
    },
    "curl": { data in
        let text = String(decoding: data, as: UTF8.self)
        for stage in Script("curl " + text).flatMap(\.line.stages) {
            _ = try? CurlLine(stage.words.dropFirst().compactMap(\.literal))
        }
    },
    "collection": { data in
        guard let json = try? JSON(parsing: data), let address = URL(string: "https://example.com/c.json") else {
            return
        }
        _ = try? Import(Description(json, at: address), name: "made-up", base: nil)
    },
    "workbook": { data in _ = try? WorkbookFormat().decode(Content(data)) },
    "line": { data in
        let text = String(decoding: data, as: UTF8.self)
        _ = (Script.isContinued(text), Script.stages(beforeCursor: text))
        for word in Script(text).flatMap(\.line.stages).flatMap(\.words) {
            _ = (word.assignment, word.split(at: "=!<>~")?.right.unquoted)
            guard let literal = word.literal else { continue }
            _ = try? Day(literal) { Day(containing: Date(timeIntervalSince1970: 0), zone: .utc) }
            precondition(
                Script("a \(literal.asWord) b").flatMap(\.line.stages).flatMap(\.words).map(\.literal) == [
                    "a", literal, "b",
                ])
        }
    },
    "path": { data in
        let text = String(decoding: data, as: UTF8.self)
        let row: JSON = [
            "a": JSON(array: [["b": JSON(1)], JSON(array: [["b": "x"]])]), "p": JSON(object: [(text, "found")]),
        ]
        _ = (JSONPath(text).value(in: row), JSONPath(text).values(in: row))
        precondition(row[path: JSONPath(JSONPath.text(of: text, under: "p"))].text == "found")
    },
    "csv": { data in
        for (format, written) in [(TextFormats.csv, FileFormat.csv), (TextFormats.tsv, .tsv)] {
            guard let decoded = try? format.decode(Content(data)), !decoded.rows.isEmpty else { continue }
            _ = try! decoded.batch.encoded(as: .md)
            _ = try? format.decode(Content(Data(try! decoded.batch.encoded(as: written))))
        }
    },
    "link": { data in
        let field = String(decoding: data, as: UTF8.self)
        let request = Request(
            url: URL(literal: "https://example.com/a?b=c"), credentials: [Credential(Secret("k"), in: .query("k"))])
        let response = Response(headers: ["Link": field, "Content-Type": field], url: request.url)
        _ = (response.charset, response.link("next").map { request.moved(to: $0).authorized() })
    },
    "sql": { data in
        let text = String(decoding: data, as: UTF8.self)
        let tokens = SQLToken.all(in: text)
        precondition(zip(tokens, tokens.dropFirst()).allSatisfy { $0.range.upperBound <= $1.range.lowerBound })
        _ = Script("sql " + text) { $0 == "sql" }.flatMap(\.line.stages)
    },
    "query": { data in
        let text = String(decoding: data, as: UTF8.self)
        // These can run for as long, or fill as much memory, as they are told to.
        guard !["with", "blob", "printf", "format", "regexp", "extract"].contains(where: text.lowercased().contains)
        else { return }
        let surroundings = RowQuery.Surroundings(values: [], stated: Notation(), calendar: calendar)
        guard let query = try? RowQuery(query: text, placeholders: 0, place: { _ in nil }) else { return }
        let gatherer = query.makeGatherer(in: surroundings)
        _ = try? query.rows(from: [gatherer.gather(Batch(records: queriedRows), named: "rows")], in: surroundings)
    },
    "pages": { data in
        // Each line is the body of a page.
        let request = Request(url: URL(literal: "https://example.com/a?limit=10"))
        var pager = Pager(nil, typed: [:], wantsAll: true)
        for body in data.split(separator: 0x0A) {
            let response = Response(body: Data(body), url: request.url)
            guard let cursor = pager.next, let read = try? response.decoded().page(rowsAt: nil) else { return }
            var fetched = Pager.Fetched(read.map { Record($0) }, of: response, to: cursor.applied(to: request))
            _ = pager.advance(past: &fetched)
            _ = (pager.upcoming(atMost: 3), pager.remaining)
        }
    },
    "where": { data in
        // The first line is what is typed, and the second a value of a row.
        let lines = String(decoding: data, as: UTF8.self).split(separator: "\n").map(String.init)
        let cell = JSON(lines.last)
        var survey = Survey(zone: .utc)
        survey.take(cell)
        for test in Comparison.all(typedAs: lines.first ?? "") {
            guard let wanted = try? Wanted(typed: test.right, beside: survey.reading, calendar: calendar) else {
                continue
            }
            _ = try? Condition(test.operator, wanted, cellsReadAs: survey.reading).holds(for: cell)
            _ = try? Condition(test.operator, list: [wanted], cellsReadAs: survey.reading).holds(for: cell)
        }
    },
    "events": { data in
        var (whole, piecewise) = (EventParser(), EventParser())
        let atOnce = try? whole.values(adding: data, isEnd: true)
        let byByte =
            try? data.flatMap { try piecewise.values(adding: Data([$0]), isEnd: false) }
            + piecewise.values(adding: Data(), isEnd: true)
        precondition(atOnce?.map(\.description) == byByte?.map(\.description))
    },
    "xml": { data in
        for row in (try? TextFormats.xml.decode(Content(data)))?.rows ?? [] {
            precondition((try? JSON(parsing: row.data)) != nil)
        }
    },
    "graphql": { data in
        let text = String(decoding: data, as: UTF8.self)
        _ = GraphQLDocument(text).variables
        precondition(!GraphQLDocument("mutation " + text).onlyReads)
    },
    "redirect": { data in
        let query = LoopbackListener.query(ofRequest: Array(data), path: "/callback", state: "s")
        precondition(query == nil || query?["state"] == "s")
    },
    "mcp": { data in
        guard let json = try? JSON(parsing: data), let message = try? Message(json) else { return }
        _ = (message.statedVersion, message.progressToken)
    },
    "config": { data in
        _ = try? Configuration(text: String(decoding: data, as: UTF8.self), moduleNames: ["github", "shop"])
    },
    "manifest": { data in
        guard let json = try? JSON(document: String(decoding: data, as: UTF8.self)),
            let module = try? Manifest.module(named: "lib", from: json)
        else { return }
        for command in module.commands {
            let arguments = Arguments(
                command.parameters.reduce(into: [:]) { $0.append($1.name, $1.defaultValue ?? "1") })
            let endpoint = try? command.endpoint(arguments, Service(base: URL(literal: "https://example.com")))
            precondition(endpoint == nil || endpoint?.request.url.host() == "example.com")
            for row in (try? endpoint?.parse(Response(body: json.data)))?.rows ?? [] {
                _ = (row.card, row.link, row.pictures, row.place)
            }
        }
    },
]

extension Comparison {
    /// The operators and right sides of `where TEXT`; none if it has a mistake.
    fileprivate static func all(typedAs text: String) -> [(operator: Operator, right: String)] {
        let plugins = PluginLibrary(
            directories: Directories(environment: ["HOME": "/nonexistent"]), extraFolders: [], bundled: [:],
            programVersion: "")
        let vocabulary = Vocabulary(
            modules: ModuleCatalog(builtIn: [], plugins: plugins),
            verbGroups: Verb.groups.map { ($0.title, $0.verbs.map(\.signature)) })
        guard let stage = Script("where " + text).flatMap(\.line.stages).first,
            let call = try? Call(stage, vocabulary: vocabulary)
        else { return [] }
        return ((try? alternatives(in: call)) ?? []).joined().map { ($0.operator, $0.right.literal ?? "") }
    }
}

private let calendar = LocalCalendar(
    zone: .utc, today: { Day(year: 1970, month: 1, day: 1)! }, now: { Date(timeIntervalSince1970: 0) })

private let queriedRows = try! JSON(
    parsing: """
        [{"k":"a","n":1.5,"d":"2025-01-05","ok":true,"b":"true","tags":[1],"o":{"p":123456789012345678901234567890}},
         {"k":"b","n":"9223372036854775807","d":45741,"ok":false,"b":"","tags":[],"o":null}]
        """
).elements

private let chosen = fuzzTargets[ProcessInfo.processInfo.environment["FUZZ_TARGET"] ?? ""]

/// libFuzzer's entry point.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
    chosen!(Data(bytes: start, count: count))
    return 0
}
