import Endpoints
import Foundation
import JSON
import Manifests
import ModuleKit
import Testing
import YAML

/// From a manifest to a request, and from an answer to rows, with no shell.
@Suite struct ManifestUnitTests {
    private func endpoint(_ command: String, _ values: Query = [:]) throws -> Endpoint<Page<any Model>> {
        let text = "apish: 1\nname: lib\nbase: https://a.example\ncommands:\n  c: {\(command)}"
        let module = try Manifest.module(named: "lib", from: JSON(document: text))
        return try #require(module.commands.first { $0.name == "c" }).endpoint(
            Arguments(values), Service(base: URL(literal: "https://a.example")))
    }

    @Test func aValueStaysOnePartOfThePath() throws {
        let request = try endpoint(
            "get: '/b/{id}', parameters: {id: {positional: true}, q: {}}", ["id": "a/b", "q": "x&y"]
        ).request
        #expect(request.url.absoluteString == "https://a.example/b/a%2Fb?q=x%26y")
    }

    @Test(arguments: [
        ("rows: d.list", #"{"d":{"list":[{"a":1}]}}"#, [#"{"a":1}"#]), ("record: d", #"{"d":{"a":1}}"#, [#"{"a":1}"#]),
        ("rows: d, may_lack_rows: true", "{}", []),
        ("rows: d, transpose: true", #"{"d":{"a":[1,2],"b":[3]}}"#, [#"{"a":1,"b":3}"#, #"{"a":2,"b":null}"#]),
    ])
    func theRowsAreWhereItSays(keys: String, body: String, rows: [String]) throws {
        #expect(
            try endpoint("get: /x, " + keys).parse(Response(body: Data(body.utf8))).rows.map(\.json.description) == rows
        )
    }

    @Test(arguments: [
        ("rows: d", #"{"e":[]}"#), ("error: why", #"{"why":"no"}"#), ("response: json", #"{"ok":false}"#),
    ])
    func anAnswerWithoutThemIsAnError(keys: String, body: String) throws {
        let endpoint = try endpoint("get: /x, " + keys)
        #expect(throws: ResponseError.self) { try endpoint.parse(Response(body: Data(body.utf8))) }
    }
}
