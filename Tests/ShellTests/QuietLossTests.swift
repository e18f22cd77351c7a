import Endpoints
import Foundation
import Support
import Testing

/// Places where something could be lost or changed on its way, and must not be without a word.
@Suite struct QuietLossTests {
    private static func stream(_ lines: String) -> LoopbackServer.Reply {
        .raw(Data("HTTP/1.1 200 OK\r\nContent-Type: application/x-ndjson\r\n\r\n\(lines)".utf8))
    }

    @Test func anAnswerThatIsCutInItsHeadersLeavesTheOldDownload() async throws {
        let world = World(.raw(Data("HTTP/1.1 200 OK\r\nContent-Type: application/zip\r\nContent-Le".utf8)))
        let path = try world.home.write("a.zip", "old")
        let run = await world.script("get \(world.server.url) --download \(path)")
        #expect((run.status, world.home.read("a.zip")) == (3, "old"))
    }

    @Test func aTrailerIsNoHeader() async {
        let head = "HTTP/1.1 200 OK\r\nContent-Type: text/csv\r\nTransfer-Encoding: chunked\r\n\r\n"
        let world = World(.raw(Data((head + "4\r\na\n1\n\r\n0\r\nContent-Type: text/plain\r\n\r\n").utf8)))
        #expect(await world.script("get \(world.server.url) -o jsonl").out == #"{"a":"1"}"# + "\n")
    }

    @Test func aTableOfOnlyAQuotedHeaderHasNoRows() async {
        let world = World(.json(#""id""#, headers: ["Content-Type": "text/csv"]))
        #expect(await world.script("get \(world.server.url) | count").out == "0\n")
    }

    @Test func renamingAColumnKeepsTheWarningOfMorePages() async {
        let run = await World(.articles(hits: 30)).cells("nyt search a | fields h=headline.main")
        #expect(run.lines.count == 10 && run.err.contains("10 of 30"))
    }

    @Test func anAnswerThatLostAKeyIsWarnedOfEveryTime() async {
        let world = World(.json(#"{"sku":"widget-1"}"#, headers: ["Cache-Control": "max-age=60"]))
        for _ in 0..<2 { #expect(await world.script("get \(world.server.url) key=widget-1").err.contains("warning")) }
    }

    @Test func aReplayWarnsOnlyPastTheEndOfAStreamThatWasLeftEarly() async {
        let world = World(Self.stream("{\"a\":1}\n{\"a\":2}\n"))
        let (file, request) = (world.home.path + "/a.har", "get \(world.server.url)")
        _ = await world.script(request + " | take 1", "--record", file)
        #expect(await world.script(request + " | take 1", "--replay", file).err == "")
        #expect(await world.script(request + " | count", "--replay", file).err.contains("only the start"))
    }

    @Test func aLiveStreamsLateKeysAreKeptOrWarnedOf() async {
        // More than libcurl hands over at once, so that the last row comes on a later page.
        let world = World(Self.stream(String(repeating: "{\"a\":1}\n", count: 200_000) + "{\"a\":2,\"late\":3}\n"))
        let request = "get \(world.server.url) | where a = 2 or a = 0"
        let saved = await world.script("\(request) | to csv | save \(world.home.path)/a.txt", "--quiet")
        #expect((world.home.read("a.txt"), saved.err) == ("a,late\n2,3\n", ""))
    }

    @Test func everyDownloadIsMadeWhateverFollows() async {
        let world = World(.json("{}"))
        _ = await world.script(
            "range 1 20 | each get \(world.server.url)/$.value --download \(world.home.path)/${.value}.json | take 1")
        #expect(world.home.files.count { $0.hasSuffix(".json") } == 20)
    }

    @Test(arguments: [
        ("range 1 1 | each github user $.value --as value", "replace each row's own"),
        ("range 1 1 | each echo $.value > out.txt", "| save out.txt"),
        ("github user a\nrange 1 1 -o raw", "did not come from"),
        ("github search repos a order=asc", "without sort="),
        ("hotpepper search a budget=B1,B2 budget=B3", "takes 2 codes"),
    ])
    func warns(script: String, words: String) async {
        let world = World(
            .json(#"{"login":"a","items":[],"total_count":0,"results":{"shop":[],"results_available":0}}"#))
        let run = await world.script(script, "--quiet")
        #expect(run.status == 0 && run.err.contains(words), "\(run.err)")
    }

    @Test(arguments: [
        ("post: /x\nbody: application/xml\nparameters: {a: {in: body}}", "a=1", "give --body FILE"),
        ("delete: /files/{+p}\nparameters: {p: {in: path}}", "p=/", "more than a slash"),
        ("post: /x\nparameters: {a: {in: body, type: object}}", "a[b]=1 a[b][c]=2", "both a value and members"),
    ])
    func aValueThatAWriteWouldDropIsAMistake(command: String, words: String, reason: String) async throws {
        let world = World()
        try world.install(command: command)
        let run = await world.script("lib c " + words)
        #expect(run.status == 2 && run.err.contains(reason) && world.requests.isEmpty, "\(run.err)")
    }

    @Test(arguments: [
        ("range 1 2 | post URL", true), ("range 1 2 | to csv | put URL --body -", true), ("post URL", false),
        ("range 1 2 | post URL n=$count", false), ("range 1 2 | each post URL", false),
        ("range 1 2 | post URL/$1.value", false),
    ])
    func rowsBeforeAWriteWithNoBodyGetAWarning(line: String, isWarned: Bool) async {
        let world = World(.json("{}"))
        let run = await world.script(line.replacing("URL", with: "\(world.server.url)"))
        #expect(run.status == 0 && run.err.contains("does not send") == isWarned, "\(run.err)")
    }

    @Test func aScriptOnStandardInputCannotAlsoBeItsData() async throws {
        let run = try await World().shell("echo 'load - | count' | apish")
        #expect(run.status == 2 && run.err.contains("holds the script"))
    }

    @Test func aProgramsFailureCountsWhereChildrenWereIgnored() async throws {
        let run = try await World().shell(
            #"perl -e '$SIG{CHLD} = "IGNORE"; exec "apish", "-c", "range 1 2 | !exit 3"'"#)
        #expect(run.status == 1)
    }

    @Test func aTelephoneNumberWithoutDigitsDoesNotSearchForEveryShop() async {
        let world = World()
        let run = await world.script("hotpepper search a tel=none")
        #expect(run.status == 2 && run.err.contains("has no digits") && world.requests.isEmpty)
    }

    @Test func anXMLAnswerIsReadByItsByteOrderMark() async throws {
        let body = try #require("\u{FEFF}<shop><name>寿司</name></shop>".data(using: .utf16LittleEndian))
        let world = World(.response(Response(headers: ["Content-Type": "application/xml"], body: body)))
        #expect(await world.script("get \(world.server.url) -o jsonl").out.contains(#""name":"寿司""#))
    }

    @Test func aConnectionWithinAGraphQLRowThatHasMoreIsWarnedOf() async {
        let row = #"{"labels":{"nodes":[{"a":1}],"pageInfo":{"hasNextPage":true}}}"#
        let world = World(.json(#"{"data":{"issues":{"nodes":[\#(row)],"pageInfo":{"hasNextPage":false}}}}"#))
        let run = await world.script("graphql \(world.server.url) '{issues}' --all | flatten labels.nodes | count")
        #expect(run.out == "1\n" && run.err.contains("warning: `labels` has more"), "\(run.err)")
    }

    @Test func aRequestDoesNotGoOutWithoutAnOptionThatLibcurlRefuses() async {
        let world = World(.json("{}"))
        // Longer than any text that libcurl takes.
        let path = String(repeating: "a", count: 8_000_001)
        let run = await world.script("get \(world.server.url)", "--unix-socket", path)
        #expect(run.status == 3 && world.requests.isEmpty)
    }

    @Test(arguments: [
        "load ~/a.csv ~/b.csv", "load ~/b.csv | keep b | count | load ~/a.csv | append b",
        "load ~/a.csv | save ~/a.db | load ~/b.csv | save ~/a.db --append | load ~/a.db",
        "load ~/a.csv | save ~/a.db | load ~/b.csv | save ~/a.db --merge id | load ~/a.db",
    ])
    func headingsInAnotherLetterCaseAreOneColumn(line: String) async throws {
        let world = World(.json("{}"))
        try world.home.write("a.csv", "id,Qty\n1,5\n")
        try world.home.write("b.csv", "QTY,ID\n7,2\n")
        #expect(await world.script(line + " -o csv").out == "id,Qty\n1,5\n2,7\n")
    }

    @Test(arguments: [
        "load ~/b.csv ~/c.csv | keep later | count | load ~/a.csv | append later",
        "load ~/b.csv | keep b | count | load ~/c.csv | keep c | count | load ~/a.csv | append b c",
        "load ~/a.csv | save ~/a.db | load ~/b.csv ~/c.csv | save ~/a.db --append | load ~/a.db",
        "load ~/a.csv | save ~/a.db | load ~/b.csv ~/c.csv | save ~/a.db --merge id | load ~/a.db",
        "load ~/b.csv ~/c.csv | save ~/a.csv --append | load ~/a.csv",
        "load ~/b.csv ~/c.csv | save ~/a.csv --merge id | load ~/a.csv",
    ])
    func headingsOfSeveralFilesJoinThoseOfAnother(line: String) async throws {
        let world = World(.json("{}"))
        try world.home.write("a.csv", "id,Qty\n1,5\n")
        try world.home.write("b.csv", "QTY,ID\n7,2\n")
        try world.home.write("c.csv", "Id,qty\n3,9\n")
        #expect(await world.script(line + " -o csv").out == "id,Qty\n1,5\n2,7\n3,9\n")
    }

    @Test func aFilterNamedLikeAKeyIsMindedButNotRecorded() async {
        let world = World { .json(#"[{"n":\#($0.query["product_key"]!.count)}]"#) }
        let (file, request) = (world.home.path + "/a.har", "get \(world.server.url) product_key=")
        _ = await world.script("\(request)first\n\(request)second", "--record", file)
        #expect(await world.cells("\(request)second\n\(request)first", "--replay", file).lines == ["6", "5"])
        #expect(world.home.read("a.har")?.contains("second") == false)
    }

    @Test func aTranscriptDoesNotRunLinesOnTheRowsOfOneThatFailed() async throws {
        let world = World {
            $0.path.contains("/2") ? .json("{", headers: [:]) : .json("[1]", headers: ["Link": "</2>; rel=next"])
        }
        _ = try await world.prompt().type("range 1 3", "get \(world.server.url) --all", "count", "transcript ~/t.txt")
        #expect(
            world.home.read("t.txt")?.hasSuffix("range 1 3\n# get \(world.server.url) --all\n# count --partial\n")
                == true)
    }
}
