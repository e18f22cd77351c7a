import Support
import Testing

/// What a freshly imported module sends, from made-up descriptions in the manner of common frameworks.
@Suite struct ImportedRequestTests {
    private let world = World()

    /// Imports a description whose path `/x` has this operation, and runs a line.
    private func send(_ line: String, operation: String, top: String = "") async throws -> LoopbackServer.Received {
        try world.home.write("api.yaml", "openapi: 3.1.0\n\(top)\npaths: {/x: {\(operation)}}")
        let run = await world.script("plugin import ~/api.yaml name=api base=\(world.server.url)\napi " + line)
        return try #require(world.requests.last, "\(run.err)")
    }

    @Test(arguments: [
        (
            "{type: apiKey, in: query, name: token}", "{type: apiKey, in: header, name: Authorization}", "k3y-99",
            "k3y-99"
        ),
        (
            "{type: apiKey, in: header, name: X-Old, description: Deprecated}", "{type: http, scheme: bearer}",
            "k3y-99", "Bearer k3y-99"
        ),
        (
            "{type: http, scheme: basic}",
            #"{type: apiKey, in: header, name: Authorization, description: 'With required prefix "Token"'}"#,
            "k3y-99", "Token k3y-99"
        ),
        ("{type: http, scheme: basic}", "{type: http, scheme: Token}", "Token k3y-99", "Token k3y-99"),
    ])
    func putsTheKeyInTheBestPlace(worse: String, better: String, key: String, header: String) async throws {
        world.environment["API_API_KEY"] = key
        let request = try await send(
            "get-x", operation: "get: {}",
            top: "security: [{a: []}, {b: []}]\ncomponents: {securitySchemes: {a: \(worse), b: \(better)}}")
        #expect(request.headers["Authorization"] == header && request.target == "/x")
    }

    @Test func asksForTheDescribedMediaType() async throws {
        let request = try await send(
            "get-x", operation: "get: {responses: {200: {content: {application/vnd.api+json: {}}}}}")
        #expect(request.headers["Accept"]?.hasPrefix("application/vnd.api+json,") == true)
    }

    @Test func fastAPIsOperationsGetTheirShortNames() async throws {
        #expect(try await send("read-item", operation: "get: {operationId: read_item_x_get}").target == "/x")
    }

    @Test(arguments: [
        ("n", "{type: array, items: {type: integer}}", "n=1,2", ["1", "2"]),
        ("n", "{type: array, items: {type: string}}", "n=a,b", ["a,b"]),
        ("n[]", "{type: string}", "n[]=a n[]=b", ["a", "b"]),
        ("n", "{type: string, format: date-time}", "n=yesterday", ["2024-04-02T00:00:00Z"]),
        ("n", "{type: string, format: date-time}", "n=2024-01-02T03:04:05.6+09:00", ["2024-01-02T03:04:05.6+09:00"]),
    ])
    func readsValuesAsPeopleTypeThem(name: String, schema: String, words: String, sent: [String]) async throws {
        let request = try await send(
            "get-x " + words, operation: "get: {parameters: [{name: '\(name)', in: query, schema: \(schema)}]}")
        #expect(request.query.items.filter { $0.name == name }.map(\.value) == sent)
    }

    @Test func aKeywordBesideAReferenceCounts() async throws {
        let schema =
            "{required: [name, owner], properties: {name: {type: string}, owner: {$ref: '#/x-id', readOnly: true}}}"
        let request = try await send(
            "post-x name=a", operation: "post: {requestBody: {content: {application/json: {schema: \(schema)}}}}",
            top: "x-id: {type: integer}")
        #expect(request.body == #"{"name":"a"}"#)
    }

    @Test func infersPagingWhereTheAnswerHasNoSchema() async throws {
        let parameters = ["skip", "limit"].map { "{name: \($0), in: query, schema: {type: integer}}" }.joined(
            separator: ",")
        let request = try await send(
            "get-x --all",
            operation:
                "get: {parameters: [\(parameters)], responses: {200: {content: {application/json: {schema: {}}}}}}")
        #expect(request.query["skip"] == "0")
    }
}
