import Foundation
import Platform
import Support
import Testing

/// Runs what the manual shows.
@Suite struct ExampleTests {
    private static let root = File(projectRoot)
    private static let pages = (root / "docs").children.filter { $0.lowercasedExtension == "md" }.map {
        "docs/" + $0.name
    }

    /// Each block runs after every other, in one folder, so none may need another or spoil it.
    @Test func theExamplesRunInOneFolderInEitherOrder() async throws {
        let world = World()
        world.environment = ["HOME": world.home.path]
        for manifest in try (Self.root / "docs/plugins.md").codeBlocks("yaml") {
            let name = try #require(manifest.firstMatch(of: /\nname: (\w+)/)?.1)
            try world.home.write(".config/apish/plugins/\(name).yaml", manifest)
        }
        let pages = Self.pages + ["README.md", "docs/reference/verbs.md"]
        let blocks = try pages.flatMap { try (Self.root / $0).codeBlocks("apish") }
            .filter { !$0.contains(/\| (browse|copy)\b/) }  // These need a terminal.
        for block in blocks + blocks.reversed() {
            try world.home.write("block.txt", block)
            let run = try await world.shell("echo made-up-key | apish --demo -f block.txt")
            #expect(run.status == 0, "\(block)\(run.err)")
        }
    }

    @Test(arguments: pages.filter { $0 != "docs/tutorial.md" } + ["README.md"])
    func eachExchangeIsReal(page: String) async throws { try await replay(page, in: World()) }

    @Test func eachLineToTryRuns() async throws {
        let lines = try (Self.root / "docs/apis.md").text().matches(of: /\| `([^`]+)` \|/).map { String($0.1) }
        #expect(lines.count == 18)
        let run = await World().script(lines.joined(separator: "\n"), "--demo")
        #expect(run.status == 0, "\(run.err)")
    }

    @Test func theTutorialIsRealAndItsJobKeepsOneRowForEach() async throws {
        let world = World()
        world.environment = ["HOME": world.home.path, "NO_COLOR": "1"]
        try await replay("docs/tutorial.md", in: world)
        let job = try #require(try (Self.root / "docs/tutorial.md").codeBlocks("sh").first)
        let run = try await world.shell(job + job)
        #expect((run.status, run.out, run.err) == (0, "", ""))
        #expect(world.home.read("quakes.csv")?.split(whereSeparator: \.isNewline).count == 3)
    }

    /// Types each line of a page's exchanges at one prompt, and compares what comes back.
    private func replay(_ page: String, in world: World) async throws {
        let turns = try (Self.root / page).codeBlocks("console").joined().components(separatedBy: "apish> ").dropFirst()
        let console = FakeConsole(terminal: Terminal(width: 80, height: 100))
        let typist = try Typist(in: world, arguments: ["--demo"], console: console)

        for turn in turns {
            let line = String(turn.prefix { $0 != "\n" })
            let run = await typist.type(line)
            // A line of progress erases itself.
            let notes = run.err.components(separatedBy: "\r\u{1B}[K").last ?? ""
            #expect(turn.hasPrefix(line + "\n" + run.out), "\(run.out)")
            // Where a note is wrapped depends on the length of the home folder's path.
            let said = notes.filter { !$0.isWhitespace }.replacing(world.home.path, with: "~")
            #expect(turn.dropFirst(line.count + 1 + run.out.count).filter { !$0.isWhitespace } == said)
        }
    }

    @Test func theSwiftModuleInTheGuideIsTheOneThatIsBuilt() throws {
        let built = try (Self.root / "Tests/Consumer/Sources/Consumer/Tides.swift").text()
        #expect(try (Self.root / "docs/plugins.md").codeBlocks("swift") == [built])
    }

    @Test(arguments: [
        ("tour", "tomoko-sample"), ("congress-digest", "| Congress Should Put the Clocks to Rest |"),
        ("lunch", "立ち食い寿司 ためし"), ("languages", "Swift   3  █"),
    ])
    func eachJobRunsUnderTheDemo(name: String, words: String) async throws {
        let world = World()
        let run = try await world.shell(
            "apish --demo --var login=mira-example -f '\(projectRoot)/docs/examples/\(name).txt'")
        #expect(run.status == 0, "\(run.err)")
        #expect(run.out.contains(words))
        if name == "lunch" {
            #expect(world.home.read("lunch.geojson")?.components(separatedBy: "\"Point\"").count == 5)
        }
    }

    @Test func theDigestRunsOnADayWithNoHits() async {
        let world = World(.json(#"{"response":{"docs":null,"metadata":{"hits":0}}}"#))
        let run = await world.run(["-f", projectRoot + "/docs/examples/congress-digest.txt"])
        #expect((run.status, run.lines.last) == (0, "| --- | --- | --- | --- |"))
    }
}
