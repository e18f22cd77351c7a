import Support
import Testing

/// The built program, in surroundings that are short of something.
@Suite struct StressTests {
    @Test func manyJobsMakeDoWithFewDescriptors() async throws {
        let world = World(.user)
        let run = try await world.shell(
            "ulimit -n 64; apish -c 'range 1 200 | each github user $.value --jobs 64 | count'")
        #expect((run.status, run.out) == (0, "200\n"), "\(run.err)")
    }

    @Test func aClosedStandardInputIsAnEmptyScript() async throws {
        #expect(try await World().shell("timeout -s KILL 60 apish <&-").status == 0)
    }

    @Test(arguments: ["[1]", "{ my keys"]) func aMisshapenKeyFileIsLeftAlone(content: String) async throws {
        let world = World()
        _ = try await world.shell("echo first-key | apish auth set nyt")
        let name = try #require(world.home.files.first { world.home.read($0)?.contains("first-key") == true })
        try world.home.write(name, content)
        #expect(try await world.shell("echo second-key | apish auth set nyt").status != 0)
        #expect(world.home.read(name) == content)
    }

    @Test func aLongPasteArrivesWhole() async throws {
        let world = World()
        let text = String(repeating: "abcdefghij", count: 600)
        try await blocking {
            _ = try world.terminal().type("\u{1B}[200~echo \(text) | save out.txt\u{1B}[201~\n")
        }
        #expect(world.home.read("out.txt") == text + "\n")
    }

    @Test func whatWasTypedAheadAnswersNoQuestion() async throws {
        let world = World(.json("{}"))
        try world.install(command: "delete: /x")
        try await blocking {
            let terminal = try world.terminal()
            try terminal.type("lib c\ny\n", awaiting: "[y/N]", thenPrompt: false)
            try terminal.type("n\n")
        }
        #expect(world.requests.isEmpty)
    }
}
