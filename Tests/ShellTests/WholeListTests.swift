import JSON
import Support
import Synchronization
import Testing

/// `--all` gives every row once, or says that it did not.
@Suite struct WholeListTests {
    private static let byPage = "get: /x\npaging: {style: page, parameter: p, size: n, largest: 50}"

    private static let shrunk = Mutex<Set<Bool>>([])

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

    @Test func aTotalThatTheRowsDoNotReachFailsTheLine() async throws {
        let world = World { .json(Self.rows(Self.page(of: $0, total: 25)), headers: ["X-Total-Count": "40"]) }
        try world.install(command: Self.byPage)
        try world.home.write("old.json", "[]")
        #expect(await world.script("lib c --all | save ~/old.json").status == 3 && world.home.read("old.json") == "[]")
        for meant in ["--all --partial", "--limit 25"] {
            let run = await world.script("lib c \(meant) | count", "--quiet")
            #expect((run.status, run.out, run.err) == (0, "25\n", ""))
        }
        try world.install(command: Self.byPage.replacing("largest", with: "rough_total: true, largest"))
        #expect(await world.script("lib c --all | count").out == "25\n")
    }

    @Test(arguments: [true, false]) func aListThatShrinksLosesNoRow(hasIDs: Bool) async throws {
        let world = World { request in
            let page = Int(request.query["p"]!)!
            let ids = Array(
                Self.shrunk.withLock { seen in
                    if page == 3 { seen.insert(hasIDs) }
                    return seen.contains(hasIDs) ? 3..<45 : 0..<45
                })
            let rows = Self.rows(ids.dropFirst(page * 10 - 10).prefix(10))
            return .json(hasIDs ? rows : rows.replacing("id", with: "n"), headers: ["X-Total-Count": "\(ids.count)"])
        }
        try world.install(command: Self.byPage)
        #expect(await world.cells("lib c --all --jobs 1").lines == (0..<45).map(String.init))
    }

    @Test(arguments: [
        "get URL --paging page:seite", "get URL --paging offset:ab", "get URL --paging cursor:ab=z.marke",
        "post URL q=x --paging page:seite",
    ])
    func pagingCanBeSaidOnTheLine(line: String) async {
        let world = World { request in
            let page =
                request.query["seite"].flatMap { Int($0) } ?? (try? JSON(parsing: request.body))?["seite"].int ?? 0
            let start = request.query["ab"].flatMap { Int($0) } ?? page * 7
            return .json(
                #"{"list":\#(Self.rows((0..<17).dropFirst(start).prefix(7))),"z":{"marke":\#(start < 10 ? "\(start + 7)" : "null")}}"#
            )
        }
        let run = await world.cells(line.replacing("URL", with: world.server.url) + " --all")
        #expect((run.lines, run.err) == ((0..<17).map(String.init), ""))
    }

    @Test(arguments: [
        (#"{"runs":[{"a":1},{"a":2}]}"#, 2), ("{}", 0), (#"{"columns":["a","b"],"rows":[[1,2]]}"#, 1),
        (#"{"id":1,"tags":[{},{}]}"#, 1), ("<L><IsTruncated>false</IsTruncated><Name>b</Name></L>", 0),
    ])
    func theRowsOfOnePageAreFound(body: String, count: Int) async {
        let world = World(
            .json(body, headers: ["Content-Type": body.hasPrefix("<") ? "application/xml" : "application/json"]))
        let run = await world.script("get \(world.server.url) --all | count", "--quiet")
        #expect((run.out, run.err, world.requests.count) == ("\(count)\n", "", 1))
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
        for (option, count) in [("--partial", "1\n"), ("--all", "13\n"), ("--limit 11", "11\n")] {
            #expect(await world.script("get \(world.server.url)/x \(option) | count").out == count)
        }
    }
}
