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
            "file upload `photo`", "webhook `docked`", "https://elsewhere.example/x.yaml", "security scheme `second`",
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
        ("*/*", "{boats: {type: array, items: {}}}", true),
        ("application/json", "{boats: {type: array, items: {}}, depth: {type: number}, tide: {type: string}}", false),
    ])
    func aListAmidBookkeepingIsTheRows(mediaType: String, properties: String, isEnvelope: Bool) async throws {
        let world = World()
        let response = "{200: {content: {'\(mediaType)': {schema: {properties: \(properties)}}}}}"
        try world.home.write("api.yaml", "openapi: 3.0.0\npaths: {/x: {get: {responses: \(response)}}}")
        _ = await world.script("plugin import ~/api.yaml name=api")
        let manifest = try #require(world.home.read(".config/apish/plugins/api.yaml"))
        #expect(manifest.contains("rows: boats") == isEnvelope && !manifest.contains("response: text"))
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
