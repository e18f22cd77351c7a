import Endpoints
import Support
import Synchronization
import Testing

/// Limits that no module has declared.
@Suite struct RateLimitTests {
    @Test(
        arguments: [
            ["RateLimit-Reset": "7"], ["X-RateLimit-Reset": "1712145607"], ["X-Rate-Limit-Reset": "1712145607000"],
            ["X-RateLimit-Reset": "2024-04-03T12:00:07Z"], ["RateLimit": "limit=5, remaining=0, reset=7"],
            ["RateLimit": #""day";r=90;t=8000, "burst";r=0;t=7"#],
            // The server's clock is an hour ahead.
            ["X-RateLimit-Reset": "1712149207", "Date": "Wed, 03 Apr 2024 13:00:00 GMT"],
        ] as [Headers])
    func aRefusalWaitsForItsReset(headers: Headers) async {
        let world = World(.json("{}", status: 429, headers: headers), .user)
        #expect(await world.script("get \(world.server.url)").status == 0)
        #expect((7..<8).contains(world.clock.elapsed) && world.requests.count == 2)
    }

    @Test func anAnswerThatLeavesNothingHoldsBackTheNextRun() async {
        let world = World(.json("{}", headers: ["RateLimit-Remaining": "0", "RateLimit-Reset": "9"]), .user)
        for _ in 1...2 { #expect(await world.script("get \(world.server.url)").status == 0) }
        #expect((9..<10).contains(world.clock.elapsed))
    }

    @Test func aResetTooFarOffIsNamedAndNotWaitedFor() async {
        let world = World(.json("{}", status: 429, headers: ["RateLimit-Reset": "3600"]))
        let run = await world.script("get \(world.server.url)")
        #expect(run.status == 4 && run.err.contains("2024-04-03 13:00") && world.requests.count == 1)
    }

    @Test func aServerThatAlwaysRefusesIsGivenUpOn() async {
        let world = World(.json("{}", status: 429))
        #expect(await world.script("get \(world.server.url)").status == 4)
        #expect(world.requests.count == 4)
    }

    @Test func eachSlowsDownUntilEveryRowGetsThrough() async {
        let clock = Mutex<FakeClock?>(nil)
        let times = Mutex<[Double]>([])
        // Five requests in any second, and no header that says so.
        let world = World { request in
            let now = clock.withLock { $0?.elapsed ?? 0 }
            return times.withLock { times in
                guard times.count(where: { $0 > now - 1 }) < 5 else { return .json("{}", status: 429) }
                times.append(now)
                return .json(#"{"n":\#(request.path.dropFirst())}"#)
            }
        }
        clock.withLock { $0 = world.clock }
        let run = await world.cells("range 1 60 | each get \(world.server.url)/$.value --jobs 8 | fields n")
        #expect((run.status, run.lines) == (0, (1...60).map(String.init)))
        #expect(world.requests.count < 120)
    }

    @Test func aSpentBucketOfGitHubsBlocksNoOther() async {
        let spent: Headers = [
            "X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1712148600", "X-RateLimit-Resource": "semantic_search",
        ]
        let world = World(.json(#"{"items":[]}"#, headers: spent))
        #expect(await world.script("github search issues a\ngithub search issues b").status == 0)
        #expect(world.requests.count == 2)
    }
}
