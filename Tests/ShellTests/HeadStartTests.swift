import Endpoints
import Support
import Testing

/// A script's next read may go out while the line before prints, but never after a failure or out of order.
@Suite struct HeadStartTests {
    private static func user(_ request: LoopbackServer.Received) -> LoopbackServer.Reply {
        let login = request.path.split(separator: "/").last ?? ""
        return .json(#"{"login":"\#(login)"}"#, status: login == "gone" ? 404 : 200)
    }

    @Test func everyLineIsSentOnceAndInOrder() async {
        let world = World(answer: Self.user)
        let logins = (0..<20).map { "u\($0)" }
        let run = await world.cells(logins.map { "github user \($0) | fields login" }.joined(separator: "\n"))
        #expect((run.lines, run.err) == (logins, ""))
        #expect(world.requests.map(\.path) == logins.map { "/users/" + $0 })
    }

    @Test(arguments: [
        "github user gone", "github user b | fields nope", "github user b | assert login = c",
        "github user b | !exit 1",
    ])
    func nothingIsSentAfterAFailure(line: String) async throws {
        let world = World(answer: Self.user)
        let run = try await world.shell("apish -c 'github user a\n\(line)\ngithub user c'")
        #expect(run.status != 0 && world.requests.count == 2)
    }

    @Test func aLineThatReadsTheOneBeforeWaitsForIt() async {
        let world = World(answer: Self.user)
        let run = await world.cells(
            "github user a | fields login\ngithub user ${.login}b | fields login\nback | fields login")
        #expect(run.lines == ["a", "ab", "a"])
    }

    @Test func aFailedLineThatWasSentEarlyLeavesTheResultsBefore() async {
        let world = World(answer: Self.user)
        let run = await world.cells("github user a | fields login\ngithub user gone\necho $.login", "--keep-going")
        #expect((run.status, run.lines) == (4, ["a", "a"]))
    }

    @Test func aDryRunOfTheNextLineSendsNothing() async {
        let world = World(answer: Self.user)
        _ = await world.script("github user a\ngithub user b --print-url")
        #expect(world.requests.count == 1)
    }

    @Test func theWaitForASlowReaderIsNotTheServersSilence() async throws {
        // More than a pipe holds, so that printing blocks while the second request is out.
        let world = World(.json(#"{"login":"\#(String(repeating: "a", count: 200_000))"}"#))
        let run = try await world.shell(
            "apish --timeout 1 -o jsonl -c 'github user a\ngithub user b' | { sleep 1.5; wc -l; }")
        #expect((run.out, run.err, world.requests.count) == ("2\n", "", 2))
    }
}
