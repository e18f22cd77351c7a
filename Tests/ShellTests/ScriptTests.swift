import Foundation
import Support
import Testing

@Suite struct ScriptTests {
    @Test func checksEverythingBeforeSendingAnything() async {
        let world = World()
        let run = await world.script("nyt search one\n\nnyt search two srot=newest\nnyt archive 2024 13")
        #expect(run.status == 2)
        #expect(run.err.contains("-c:3:") && run.err.contains("-c:4:"))
        #expect(await world.script("nyt search one", "--check").status == 0)
        #expect(world.requests.isEmpty)
    }

    @Test func argumentsAreNeverReadAgain() async {
        let world = World(.articles())
        #expect(
            await world.run(["nyt", "--no-cache", "search", "\"a | b\" $1.x", "sort=NEWEST", "-o", "json"]).status == 0)
        #expect(world.requests.map(\.query) == [["q": "\"a | b\" $1.x", "sort": "newest", "api-key": World.key]])
    }

    @Test func anExpansionStaysText() async {
        let world = World { $0.path == "/rows" ? .json(#"[{"t":"sort=oldest --all | !rm $1.t"}]"#) : .articles() }
        let run = await world.script("get \(world.server.url)/rows\nnyt search $1.t")
        #expect(world.requests.last?.query["q"] == "sort=oldest --all | !rm $1.t")
        #expect(run.programs.isEmpty)
    }

    @Test func standardInputIsAScript() async {
        #expect(
            await World().run([], console: FakeConsole(input: ["\u{FEFF}echo a \\\r", " b\r", "exit 7", "echo c"])).out
                == "a b\n")
    }

    @Test(arguments: [
        ["--all"], ["-c", "x", "-f", "y"], ["-c", "help", "nyt"], ["--timeout", "soon"], ["--colour"], ["-f", "/none"],
        ["--var", "1=x"],
    ])
    func refusesBadArguments(arguments: [String]) async {
        let run = await World().run(arguments)
        #expect(run.status == 2)
        #expect(run.err.hasPrefix("apish: "))
    }

    @Test func aLetThatReplacesAVarGetsAWarning() async {
        #expect(await World().script("let a = 1", "--var", "a=2").err.contains("replaces the value from --var"))
    }

    @Test func relativeDatesAreLocal() async {
        let world = World(zone: .fixed(secondsEast: 14 * 3600))
        #expect(await world.script("nyt search begin_date=today --print-url").out.contains("begin_date=20240404"))
    }

    @Test func aDryRunPrintsWhatIsSentAndDoesNothingElse() async throws {
        let world = World(.articles())
        let line = "nyt search 'a+b &c' desk=Foreign section=\"New York\" fq=x:y"
        let dry = await world.script(
            "\(line)\nlet a = $1.x\nopen 1\nsave ~/a.csv\nload ~/a.csv | !cat", "--print-url", "--show-secrets",
            "--record", world.home.path + "/r.har")
        #expect(dry.status == 0)
        #expect(dry.programs.isEmpty && world.home.files.isEmpty && world.requests.isEmpty)
        _ = await world.script(line)
        #expect(dry.lines == world.requests.map { world.server.url + $0.target })
        #expect(world.requests[0].query["fq"] == #"(x:y) AND desk:"Foreign" AND section.name:"New York""#)
    }
}
