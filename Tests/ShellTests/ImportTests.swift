import Foundation
import Support
import Testing

@Suite struct ImportTests {
    private static let fixtures = projectRoot + "/Tests/ShellTests/Descriptions/"

    private func imported(_ file: String) async -> (world: World, run: Run) {
        let world = World()
        return (world, await world.run(["plugin", "import", Self.fixtures + file, "name=api"]))
    }

    @Test(arguments: ["harbour-3", "lighthouse-2"]) func writesTheExpectedManifest(name: String) async throws {
        let (world, run) = await imported(name + ".yaml")
        let manifest = world.home.read(".config/apish/plugins/api.yaml") ?? run.err
        let expected = Self.fixtures + name + ".out"
        if ProcessInfo.processInfo.environment["APISH_WRITE_EXPECTED"] != nil {
            try manifest.write(toFile: expected, atomically: true, encoding: .utf8)
        }
        #expect(try String(contentsOfFile: expected, encoding: .utf8) == manifest)
    }

    @Test func listsWhatItLeavesOut() async {
        let err = await imported("harbour-3.yaml").run.err
        for words in [
            "webhook `docked`", "https://elsewhere.example/x.yaml", "security scheme `second`",
        ] { #expect(err.contains(words)) }
    }

    @Test(arguments: [
        (
            "harbour-3.yaml", "list-boats north kind=SAIL tags=a tags=b",
            "https://eu.harbour.example/v2/docks/north/boats?kind=sail&tags=a%7Cb"
        ),
        ("lighthouse-2.yaml", "get-lights-id 7 fields=a fields=b", "https://lights.example/v1/lights/7?fields=a,b"),
    ])
    func theModuleWorks(file: String, line: String, url: String) async {
        #expect(await imported(file).world.script("api \(line) --print-url").lines == [url])
    }

    @Test func importsFromAnAddressAndChecksTheLinesAfterIt() async throws {
        let description = try String(contentsOfFile: Self.fixtures + "lighthouse-2.yaml", encoding: .utf8)
        let world = World(.json(description))
        let run = await world.script(
            "plugin import \(world.server.url)/spec name=api base=\(world.server.url)\napi get-lights-id 1\napi nope")
        #expect(run.status == 2 && run.err.contains("-c:3:"))
        #expect(world.requests.map(\.path) == ["/spec"])
    }

    @Test(arguments: [
        ("application/json", "{boats: {type: array, items: {}}, total_count: {type: integer}}", true),
        ("application/json", "{items: {type: array, items: {}}, buyer: {type: string}, total: {type: number}}", false),
        ("*/*", "{boats: {type: array, items: {}}}", true),
        ("application/json", "{boats: {type: array, items: {}}, depth: {type: number}, tide: {type: string}}", false),
    ])
    func aListAmidBookkeepingIsTheRows(mediaType: String, properties: String, isEnvelope: Bool) async throws {
        let world = World()
        let response = "{200: {content: {'\(mediaType)': {schema: {properties: \(properties)}}}}}"
        try world.home.write("api.yaml", "openapi: 3.0.0\npaths: {/x: {get: {responses: \(response)}}}")
        _ = await world.script("plugin import ~/api.yaml name=api")
        let manifest = try #require(world.home.read(".config/apish/plugins/api.yaml"))
        #expect(manifest.contains("rows: ") == isEnvelope && !manifest.contains("response: text"))
    }

    /// What a made-up description with these paths prints for a line under `--print-curl`, and what its import said.
    private func dryRun(_ line: String, paths: String, top: String = "servers: [{url: 'https://a.example/v1'}]")
        async throws -> Run
    {
        let world = World()
        try world.home.write(
            "api.yaml", "\(top.hasPrefix("swagger") ? "" : "openapi: 3.0.0\n")\(top)\npaths: {\(paths)}")
        return await world.script("plugin import ~/api.yaml name=api\napi " + line, "--print-curl")
    }

    @Test(arguments: [
        ("/p/{id}", "{name: id, in: path}, {name: id, in: query}", "3 query.id=4", "/p/3?id=4"),
        ("/p/{id}", "{name: id, in: path}, {name: id, in: query}", "3", "/p/3"),
        ("/{name=projects/*}:run", "{name: name, in: path}", "name=projects/../a", "/projects/%2E%2E/a:run"),
        ("/o/{Key+}", "{name: Key, in: path}", "'a/b c'", "/o/a/b%20c"),
        ("/{scope}/p", "{name: scope, in: path, x-ms-skip-url-encoding: true}", "/sub/1", "/sub/1/p"),
        ("/u/{id:[0-9]+}", "{name: id, in: path}", "id=a/b", "/u/a%2Fb"), ("/u/{id?}", "", "7", "/u/7"),
        ("/s?v=1&q={text}", "{name: text, in: path}", "q=a", "/s?v=1&q=a"), ("/a b/100%", "", "", "/a%20b/100%25"),
        ("/d", "{name: n, in: query, required: true, schema: {type: integer, default: x}}", "n=1", "/d?n=1"),
    ])
    func readsThePathsThatFrameworksWrite(path: String, parameters: String, words: String, target: String) async throws
    {
        let run = try await dryRun(
            "op " + words, paths: "'\(path)': {GET: {operationId: op, parameters: [\(parameters)]}}")
        #expect(run.out.contains("'https://a.example/v1\(target)'"))
    }

    @Test(arguments: [
        ("servers: [{url: '//a.example/v1'}]", ""), ("servers: [{url: a.example/v1}]", ""),
        ("servers: [{url: 'https://{h}/v1', variables: {h: {enum: [a.example]}}}]", ""),
        ("servers: [{url: 'https://a.example/v0'}]", "servers: [{url: /v1}]"),
        ("swagger: '2.0'\nhost: https://a.example/\nbasePath: v1", ""),
    ])
    func findsTheServer(top: String, operation: String) async throws {
        let run = try await dryRun("get-x", paths: "/x: {get: {\(operation)}}", top: top)
        #expect(run.out.contains("'https://a.example/v1/x'"))
    }

    @Test(arguments: [
        (
            "{oneOf: [{properties: {k: {enum: [a]}, v: {type: integer}}}, {properties: {k: {enum: [b]}, v: {type: string}}}]}",
            "k=b v=x", #"{"k":"b","v":"x"}"#
        ),
        (
            "{discriminator: {mapping: {cat: '#/x-cat'}}, properties: {k: {type: string}}}", "k=cat lives=9",
            #"{"k":"cat","lives":9}"#
        ),
        ("{properties: {tags: {type: array, items: {type: string}}}}", "tags=[]", #"{"tags":[]}"#),
        ("{type: array}", "", "needs a body"),
    ])
    func buildsABody(schema: String, words: String, expected: String) async throws {
        let run = try await dryRun(
            "post-x " + words,
            paths: "/x: {post: {requestBody: {required: true, content: {application/json: {schema: \(schema)}}}}}",
            top: "x-cat: {properties: {lives: {type: integer}}}")
        #expect((run.out + run.err).contains(expected))
    }

    @Test func anOperationThatCannotBeACommandHarmsNoOther() async throws {
        let run = try await dryRun("get-y", paths: "'/x/{}': {get: {}}, /y: {get: {}}")
        #expect(run.status == 0 && run.err.contains("the whole operation at `/x/{}`"))
    }

    @Test(arguments: [
        ("{name: page, in: query, description: Zero-based index, schema: {type: integer}}", "first: 0"),
        ("{name: page, in: query, schema: {type: integer}}", "where pages start"),
        ("{name: pageToken, in: query, schema: {type: string}}", "may_lack_rows: true"),
    ])
    func infersPagingOrSaysThatItGuessed(parameter: String, expected: String) async throws {
        let world = World()
        let schema = "{properties: {items: {type: array, items: {}}, nextPageToken: {type: string}}}"
        let operation =
            "{parameters: [\(parameter)], responses: {200: {content: {application/json: {schema: \(schema)}}}}}"
        try world.home.write("api.yaml", "openapi: 3.0.0\npaths: {/x: {get: \(operation)}}")
        _ = await world.script("plugin import ~/api.yaml name=api")
        #expect(world.home.read(".config/apish/plugins/api.yaml")?.contains(expected) == true)
    }

    @Test func theDemoImportsForTheSessionOnly() async {
        let world = World()
        world.environment = ["HOME": world.home.path]
        let line = "plugin import https://api.example.com/openapi.json name=tides"
        #expect(await world.script("\(line)\nplugin remove tides\n\(line)", "--demo").status == 0)
        #expect(world.home.files.isEmpty)
    }

    @Test func takesNoNameThatIsTaken() async {
        let world = await imported("lighthouse-2.yaml").world
        let words = ["plugin", "import", Self.fixtures + "lighthouse-2.yaml"]
        for name in ["nyt", "weather", "open", "../x", "api"] {
            #expect(await world.run(words + ["name=" + name]).status == 2)
        }
        #expect(await world.run(words + ["name=api", "--force"]).status == 0)
        #expect(await world.script("plugin remove api").status == 0)
        #expect(world.home.files.isEmpty)
    }
}
