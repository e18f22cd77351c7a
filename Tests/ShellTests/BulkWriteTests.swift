import Foundation
import JSON
import Support
import Synchronization
import Testing

@Suite struct BulkWriteTests {
    /// Refuses some writes, and kills the process that sent others.
    private final class Stormy: Sendable {
        let done = Mutex<[Int]>([])
        let kills = Mutex<Int>(0)
        let pidFile = Mutex<String>("")
        private let random: Mutex<SeededGenerator>

        init(seed: Int) { random = Mutex(SeededGenerator(seed: seed)) }

        func answer(_ request: LoopbackServer.Received) -> LoopbackServer.Reply {
            let fate = random.withLock { $0.number(0..<12) }
            if fate == 0 { return .json("{}", status: 422) }
            // The kill comes before the write has taken effect, so a second try is no double.
            if fate == 1,
                let pid = (try? String(contentsOfFile: pidFile.withLock(\.self), encoding: .utf8)).flatMap({
                    Int32($0.dropLast())
                })
            {
                kill(pid, SIGKILL)
                kills.withLock { $0 += 1 }
                return .json("{}", status: 500)
            }
            done.withLock { $0.append(try! JSON(parsing: request.body)["id"].int!) }
            return .json("{}")
        }
    }

    @Test(arguments: zip([0, 1, 3], ["jsonl", "csv", "db"])) func runningAgainSendsOnlyWhatIsLeft(
        seed: Int, ending: String
    ) async throws {
        let server = Stormy(seed: seed)
        let world = World { server.answer($0) }
        server.pidFile.withLock { $0 = world.home.path + "/pid" }
        try world.home.write(
            "job.txt", "range 1 40 | new value sent.\(ending) | each post \(world.server.url) id:=$.value")
        for _ in 0..<40 where server.done.withLock(\.count) < 40 {
            _ = try await world.shell("sh -c 'echo $$ > pid; exec apish -f job.txt'")
        }
        #expect(server.done.withLock(\.self) == Array(1...40) && server.kills.withLock(\.self) > 0)
        #expect(await world.script("load ~/sent.\(ending) | count").out == "40\n")
    }

    @Test func dryWritesSendOnlyTheReads() async {
        let world = World(.json(#"[{"id":1},{"id":2}]"#))
        let run = await world.script(
            "get \(world.server.url) | new id ~/sent.jsonl | each delete \(world.server.url)/$.id", "--dry-writes")
        #expect(run.lines.count == 2 && run.lines.allSatisfy { $0.contains("DELETE") })
        #expect(world.requests.map(\.method) == ["GET"] && world.home.read("sent.jsonl") == nil)
    }

    @Test func nothingIsWrittenOverOnePageOfALongerList() async {
        let world = World(.json(#"[{"id":1}]"#, headers: ["Link": "</2>; rel=next"]))
        #expect(await world.script("get \(world.server.url) | each delete \(world.server.url)/$.id").status == 2)
        #expect(world.requests.map(\.method) == ["GET"])
    }

    @Test(arguments: ["", "--form"]) func aPasswordInABodyIsSentButNotKept(option: String) async {
        let world = World { .json(#"{"echo":\#(JSON($0.body))}"#) }
        let line = "post \(world.server.url) name=ann password=made-up-pass \(option)"
        let run = await world.script(line + " -o json", "--record", world.home.path + "/a.har")
        #expect(
            world.requests[0].body.contains("made-up-pass") && !(run.out + world.home.everything).contains("made-up"))
        #expect(await world.script(line + " -o json", "--replay", world.home.path + "/a.har").out == run.out)
        #expect(await world.script(line + " --print-curl").out.contains(#"'"$PASSWORD"'"#))
    }
}
