import Support
import Testing

/// `--all` gives every row once, or says that it did not.
@Suite struct WholeListTests {
    private static let byPage = "get: /x\npaging: {style: page, parameter: p, size: n, largest: 50}"

    private static func rows(_ ids: some Sequence<Int>) -> String {
        "[" + ids.map { #"{"id":\#($0)}"# }.joined(separator: ",") + "]"
    }

    private static func page(of request: LoopbackServer.Received, total: Int) -> ArraySlice<Int> {
        Array(0..<total).dropFirst(((request.query["p"].flatMap { Int($0) } ?? 1) - 1) * 10).prefix(10)
    }

    @Test func theFirstRequestNamesItsPageAndAShortPageIsNotTheEnd() async throws {
        let world = World { .json(Self.rows($0.query["p"] == nil ? Array(0..<35)[...] : Self.page(of: $0, total: 35))) }
        try world.install(command: Self.byPage)
        let run = await world.cells("lib c --all")
        #expect((run.lines, run.err) == ((0..<35).map(String.init), ""))
        #expect(world.requests.map { $0.query["p"] } == ["1", "2", "3", "4", "5"])
    }

    @Test(arguments: [(400, false), (404, false), (416, false), (422, false), (403, true), (500, true)])
    func theClosingRequestMayFail(status: Int, warns: Bool) async throws {
        let world = World { $0.query["p"] == "1" ? .json(Self.rows(0..<7)) : .json("{}", status: status) }
        try world.install(command: Self.byPage)
        let run = await world.script("lib c --all | count")
        #expect((run.status, run.out) == (0, "7\n"))
        #expect(run.err.contains("warning") == warns)
    }

    @Test func pagesThatAreFetchedTogetherComeOutInOrder() async throws {
        let world = World { .json(Self.rows(Self.page(of: $0, total: 137)), headers: ["X-Total-Count": "137"]) }
        try world.install(command: Self.byPage)
        let run = await world.cells("lib c --all --jobs 6")
        #expect((run.lines, run.err) == ((0..<137).map(String.init), ""))
        #expect(world.requests.count == 14)
    }

    @Test func aTotalThatTheRowsDoNotReachGetsAWarning() async throws {
        let world = World { .json(Self.rows(Self.page(of: $0, total: 25)), headers: ["X-Total-Count": "40"]) }
        try world.install(command: Self.byPage)
        let run = await world.script("lib c --all | count", "--quiet")
        #expect((run.status, run.out) == (0, "25\n"))
        #expect(run.err.contains("warning") && run.err.contains("40"))
    }

    @Test func aServerThatIgnoresThePageGivesItsRowsOnce() async throws {
        let world = World(.json(Self.rows(0..<50)))
        try world.install(command: Self.byPage)
        let run = await world.script("lib c --all | count")
        #expect(run.out == "50\n" && run.err.contains("warning"))
    }

    @Test func aRowThatShiftedOntoTheNextPageComesOnce() async {
        let world = World(.json(Self.rows([1, 2]), headers: ["Link": "</b>; rel=next"]), .json(Self.rows([2, 3])))
        let run = await world.cells("get \(world.server.url) --all")
        #expect(run.lines == ["1", "2", "3"] && !run.err.isEmpty)
    }

    @Test func getFindsTheRowsOnlyWhenAskedForPages() async {
        let world = World { request in
            let next = request.query["p"] == nil ? #""/x?p=2""# : "null"
            return .json(#"{"count":13,"next":\#(next),"results":\#(Self.rows(Self.page(of: request, total: 13)))}"#)
        }
        for (option, count) in [("", "1\n"), ("--all", "13\n"), ("--limit 11", "11\n")] {
            #expect(await world.script("get \(world.server.url)/x \(option) | count").out == count)
        }
    }
}
