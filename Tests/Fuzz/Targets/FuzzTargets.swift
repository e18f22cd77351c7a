import Endpoints
import Formats
import Foundation
import JSON
import Language
import Manifests
import ModuleKit
import Platform
import Rows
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
        for decoder in [RowDecoder.csv, .tsv] {
            guard let decoded = try? decoder.decode(String(decoding: data, as: UTF8.self)) else { continue }
            for format in [FileFormat.csv, .tsv, .md] { _ = try! decoded.results.encoded(as: format) }
        }
    },
    "link": { data in
        let field = String(decoding: data, as: UTF8.self)
        let request = Request(
            url: URL(literal: "https://example.com/a?b=c"), credentials: [Credential(Secret("k"), in: .query("k"))])
        let response = Response(headers: ["Link": field, "Content-Type": field], url: request.url)
        _ = (response.charset, response.link("next").map { request.moved(to: $0).authorized() })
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

private let chosen = fuzzTargets[ProcessInfo.processInfo.environment["FUZZ_TARGET"] ?? ""]

/// libFuzzer's entry point.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
    chosen!(Data(bytes: start, count: count))
    return 0
}
