import Failures
import Foundation
import Support
import Synchronization
import Testing

@Suite struct PagingTests {
    private static func search(hits: Int) -> @Sendable (LoopbackServer.Received) -> LoopbackServer.Reply {
        { request in
            let first = (request.query["page"].flatMap { Int($0) } ?? 0) * 10
            return .articles(from: first, count: min(10, hits - first), hits: hits)
        }
    }

    @Test func stopsAtTheTotalOrAtTheCap() async {
        let short = World(answer: Self.search(hits: 30))
        #expect(await short.script("nyt search x --all | count").out == "30\n")
        #expect(short.requests.count == 3)
        let run = await World(answer: Self.search(hits: 3041)).script("nyt search x page=97 --all --partial | count")
        #expect((run.status, run.out) == (0, "30\n"))
        #expect(run.err.contains("1,000 of 3,041"))
    }

    @Test func nextGoesOnAfterALimitWithoutLosingRows() async {
        let world = World(answer: Self.search(hits: 25))
        let run = await world.cells("nyt search x --limit 13 | count\nnext | count --partial\nnext | fields _id")
        #expect(run.lines == ["13", "20"] + (0..<25).map(String.init))
        #expect(world.requests.count == 3)
    }

    @Test(arguments: [
        ("gurunavi search x", "hit_per_page", "offset_page", "2"),
        ("gurunavi search x offset=11", "hit_per_page", "offset", "111"),
        ("hotpepper search x", "count", "start", "101"),
    ])
    func asksForTheLargestPage(line: String, size: String, position: String, second: String) async {
        let world = World { request in
            let shops = "[" + (0..<100).map { #"{"id":"\#(request.target)\#($0)"}"# }.joined(separator: ",") + "]"
            return .json(
                #"{"total_hit_count":900,"rest":\#(shops),"results":{"results_available":900,"shop":\#(shops)}}"#)
        }
        #expect(await world.script(line + " --limit 150 | count").out == "150\n")
        #expect(world.requests.map { $0.query[size] } == ["100", "100"])
        #expect(world.requests.last?.query[position] == second)
    }

    @Test(arguments: [
        ("{style: offset, parameter: at, size: n, usual: 4, cap: 10}", ["4", "4", "2"]),
        ("{style: page, parameter: at, size: n, usual: 4, cap: 10}", ["4", "4"]),
    ])
    func noPageReachesPastTheCap(paging: String, sizes: [String]) async throws {
        let world = World { request in
            let rows = (0..<(request.query["n"].flatMap { Int($0) } ?? 4)).map { "\"\(request.target)\($0)\"" }
            return .json(#"{"total":50,"rows":[\#(rows.joined(separator: ","))]}"#)
        }
        try world.install(command: "get: /x\nrows: rows\ntotal: total\npaging: \(paging)")
        #expect(await world.script("lib c --all").err.contains("no more than the first"))
        #expect(world.requests.map { $0.query["n"] ?? "4" } == sizes)
    }

    @Test func aLinkedListThatStartsOnALaterPageKnowsItsPlace() async {
        let items = (0..<100).map { #"{"id":\#($0)}"# }.joined(separator: ",")
        let world = World(
            .json(#"{"total_count":5000,"items":[\#(items)]}"#, headers: ["Link": "</more>; rel=next"]))
        let run = await world.script("github search users x page=10 per_page=100 --all --partial | count")
        #expect((run.out, world.requests.count) == ("100\n", 1))
    }

    @Test func aCursorIsNoKeyWhateverItsName() async throws {
        let world = World(
            .json(#"{"rows":["first-cursor"],"next":"first-cursor"}"#), .json(#"{"rows":["first-cursor","b"]}"#))
        try world.install(command: "get: /x\nrows: rows\npaging: {style: cursor, parameter: token, next: next}")
        #expect(await world.cells("lib c --all").lines == ["first-cursor", "first-cursor", "b"])
    }

    @Test func stopsAtALinkThatItHasSeen() async {
        let world = World { .json(#"[{"id":"\#($0.target)"}]"#, headers: ["Link": "</again>; rel=next"]) }
        let run = await world.script("github repos a --all -o jsonl")
        #expect((run.status, run.lines.count, world.requests.count) == (3, 2, 3))
    }

    @Test func aFailedPageKeepsTheRowsSoFar() async throws {
        let isDown = Mutex(true)
        let world = World {
            $0.query["page"] == "2" && isDown.withLock(\.self) ? .json("{}", status: 410) : Self.search(hits: 25)($0)
        }
        try world.home.write("old.json", "[]")
        let run = await world.cells("nyt search x --all | save ~/old.json")
        #expect((run.status, run.lines.count, world.home.read("old.json")) == (4, 20, "[]"))
        let typist = try world.prompt()
        await typist.type("nyt search x --all")
        isDown.withLock { $0 = false }
        #expect(await typist.type("next | count").out == "25\n")
        // The first two pages came from the cache the second time.
        #expect(world.requests.map { $0.query["page"] } == ["0", "1", "2", "2", "2"])
    }

    @Test func jsonLinesPrintAsTheyArriveAndCtrlCKeepsThem() async {
        let world = World { $0.query["page"] == "0" ? .articles(hits: 20) : .stall }
        let console = FakeConsole()
        let task = Task { [application = world.application(console)] in
            await application.run(arguments: ["nyt", "search", "x", "--all", "-o", "jsonl"])
        }
        while world.requests.count < 2 { try? await Task.sleep(for: .milliseconds(5)) }
        #expect(Run(console).lines.count == 10)
        task.cancel()
        #expect(await task.value.code == 130)
        #expect(Run(console).out == "")
    }

    /// A server that resets, stalls, cuts bodies, and answers 429 and 503, each at random.
    private static func faulty(
        seed: Int, _ clean: @escaping @Sendable (LoopbackServer.Received) -> LoopbackServer.Reply
    ) -> World {
        let tries = Mutex<[String: Int]>([:])
        return World { request in
            // Seeded by the request, so that the order in which requests arrive does not matter.
            let attempt = tries.withLock {
                exchange(&$0[request.target, default: 0], with: $0[request.target, default: 0] + 1)
            }
            var random = SeededGenerator(
                seed: request.target.utf8.reduce(seed * 31 + attempt) { ($0 &* 33 &+ Int($1)) & 0xFFFF_FFFF })
            guard case .response(let answer) = clean(request), case let roll = random.number(0..<400), roll < 10 * seed
            else { return clean(request) }
            let faults: [LoopbackServer.Reply] = [
                .reset, .cut(answer.body), .json("busy", status: 503),
                .json("{}", status: 429, headers: ["Retry-After": "2"]),
            ]
            return roll == 0 ? .stall : random.pick(faults)
        }
    }

    @Test(arguments: [2, 4, 7, 12, 20, 30]) func underFaultsAllGivesEveryRowOrAClearPrefix(seed: Int) async {
        let run = await Self.faulty(seed: seed, Self.search(hits: 500)).script(
            "nyt search x --all -o jsonl --timeout 2")
        let ids = run.lines.map { $0.prefix { $0 != "," } }
        #expect(ids == (0..<ids.count).map { #"{"_id":\#($0)"# })
        #expect(run.status == 0 ? ids.count == 500 : [3, 4, 5].contains(run.status) && run.err.contains("-c:1:"))
        if seed == 30 { #expect(run.status != 0) }
    }

    @Test(arguments: [2, 4, 7, 12, 20]) func underFaultsEachAccountsForEveryRow(seed: Int) async throws {
        let world = Self.faulty(seed: seed) { .json(#"{"login":"\#($0.path.dropFirst("/users/".count))"}"#) }
        try world.home.write("in.json", "\(Array(1...60))")
        let run = await world.cells(
            "load ~/in.json | each github user $.value --jobs 16 --keep-going --timeout 2 | fields login")
        let failed = (1...60).filter { run.err.contains("row \($0): ") }
        #expect(run.lines == (1...60).filter { !failed.contains($0) }.map(String.init))
        #expect((run.status == 0) == failed.isEmpty)
        #expect(failed.count < 30)
    }
}
