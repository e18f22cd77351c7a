import Endpoints
import Foundation
import Support
import Testing

/// The less usual ways in which an answer says that there is more, or that something went wrong. All are made up.
@Suite struct PagingSignTests {
    @Test(arguments: [
        (#"{"feed":[{"a":1}],"cursor":"c"}"#, #"{"feed":[{"a":2}]}"#, "/x?cursor=c"),
        (
            #"{"result":[{"a":1}],"result_info":{"page":1,"total_pages":2}}"#,
            #"{"result":[{"a":2}],"result_info":{"page":2,"total_pages":2}}"#, "/x?page=2"
        ),
        (#"{"meta":{"results":{"skip":0,"total":2}},"results":[{"a":1}]}"#, #"{"results":[{"a":2}]}"#, "/x?skip=1"),
        (
            #"{"data":[{"a":1}],"extra":{"pagination":{"start":0,"more_items_in_collection":true}}}"#,
            #"{"data":[{"a":2}],"extra":{"pagination":{"more_items_in_collection":false}}}"#, "/x?start=1"
        ),
        (
            #"{"id":"r","data":[{"a":1}],"page":1,"pages":2}"#, #"{"id":"s","data":[{"a":2}],"page":2,"pages":2}"#,
            "/x?page=2"
        ),
        (#"[{"page":1,"pages":2},[{"a":1}]]"#, #"[{"page":2,"pages":2},[{"a":2}]]"#, "/x?page=2"),
        (#"{"users":[{},{}],"x":[{"a":1}],"next":"/y"}"#, #"{"users":[],"x":[{"a":2}],"next":null}"#, "/y"),
        (#"{"feed":[{"a":1}],"count":1,"cursor":7}"#, #"{"feed":[{"a":2}],"count":1}"#, "/x?cursor=7"),
        (#"{"data":[{"a":1}],"next_page":{"page":2}}"#, #"{"data":[{"a":2}],"next_page":null}"#, "/x?page=2"),
        (#"{"data":[{"a":1}],"pages":{"next":{"starting_after":"c"}}}"#, #"{"data":[{"a":2}]}"#, "/x?starting_after=c"),
        (#"{"data":[{"a":1}],"next_page":{"offset":"c","uri":"/y"}}"#, #"{"data":[{"a":2}],"next_page":null}"#, "/y"),
        (#"{"hydra:member":[{"a":1}],"hydra:view":{"hydra:next":"/y"}}"#, #"{"hydra:member":[{"a":2}]}"#, "/y"),
        (
            #"{"continue":{"from":"b","continue":"-"},"query":{"pages":[{"a":1}]}}"#, #"{"query":{"pages":[{"a":2}]}}"#,
            "/x?continue=-&from=b"
        ),
    ])
    func isFollowed(first: String, second: String, target: String) async {
        let world = World(.json(first), .json(second))
        let run = await world.cells("get \(world.server.url)/x --all")
        #expect((run.lines, run.err) == (["1", "2"], ""))
        #expect(world.requests.map(\.target) == ["/x", target])
    }

    @Test func aLinkThatIsAlwaysThereEndsAtTheTotal() async {
        let world = World(
            .json(#"{"records":[{"a":1}],"total":1,"next":"/y"}"#), .json(#"{"records":[],"total":1,"next":"/z"}"#))
        let run = await world.cells("get \(world.server.url)/x --all")
        #expect((run.lines, run.err, world.requests.count) == (["1"], "", 2))
    }

    @Test func aFeedsNextLinkIsFollowed() async {
        let atom: Headers = ["Content-Type": "application/atom+xml"]
        let world = World(
            .json("<feed><link rel='next' href='/y'/><entry><title>1</title></entry></feed>", headers: atom),
            .json("<feed><entry><title>2</title></entry></feed>", headers: atom))
        let run = await world.cells("get \(world.server.url)/x --all | fields title")
        #expect((run.lines, run.err) == (["1", "2"], ""))
    }

    @Test func aCursorIsTriedUnderItsOtherNames() async {
        let world = World { request in
            let isSecond = request.query["start_cursor"] == "c"
            return .json(
                isSecond ? #"{"results":[{"a":2}],"next_cursor":null}"# : #"{"results":[{"a":1}],"next_cursor":"c"}"#)
        }
        let run = await world.cells("get \(world.server.url)/x --all")
        #expect((run.lines, run.err) == (["1", "2"], ""))
    }

    @Test(arguments: [
        (#"{"hits":{"total":{"value":47,"relation":"eq"},"hits":[{"a":1}]}}"#, ""),
        (#"{"fields":[{},{}],"features":[{"a":1}],"exceededTransferLimit":true}"#, ""),
        (#"{"continue":{"from":"b"},"query":{"pages":{"7":{"a":1}}}}"#, ""),

        (#"{"list":[{"a":1}],"next":{"key":"b"}}"#, ""), (#"{"list":[{"a":1}],"prev":null,"next":{"id":1}}"#, ""),
        (#"{"list":[{"a":1}],"count":1,"next_cursor":[1,"a"]}"#, ""),
        (#"{"Items":[{"a":1}],"LastEvaluatedKey":{"k":1}}"#, ""),
        (#"[{"page":1,"pages":7,"total":47},[{"a":1}]]"#, "rows=[1]"),
        (#"{"data":[{"a":1}],"has_more":true}"#, ""),
    ])
    func thatCannotBeFollowedFailsTheLine(page: String, rows: String) async {
        let world = World(.json(page))
        #expect(await world.script("get \(world.server.url)/x \(rows) --all | save ~/a.json").status == 3)
        #expect(world.home.read("a.json") == nil && world.requests.count <= 13)
    }

    @Test(arguments: [
        #"{"list":[{},{},{},{},{},{},{},{},{},{}]}"#, #"{"list":[{"a":1}],"count":1,"nextKey":"b"}"#,
        #"{"list":[{"a":1}],"nextBatch":"b"}"#,
    ])
    func thatIsNoEvidenceGetsAWarning(page: String) async {
        let world = World(.json(page))
        let run = await world.script("get \(world.server.url)/x --all | count")
        #expect(run.status == 0 && run.err.hasPrefix("warning"))
    }

    @Test(arguments: [
        (#"{"items":[{"a":1}],"next":"/y"}"#, #"{"ok":false,"error":"slow down"}"#),
        (#"{"items":[{"a":1}],"next":"/y"}"#, #"{"items":[],"error":"slow down"}"#),
        (#"{"items":[{"a":1}],"next":"/y"}"#, #"{"status":"error","code":429,"msg":"slow down"}"#),
        (#"{"items":[{"a":1}],"next":"/y"}"#, #"{"items":[],"status":"OVER_LIMIT","error_message":"slow down"}"#),
        (#"{"items":[{"a":1}],"next":"/y"}"#, #"{"Error":"slow down","Response":"False"}"#),
        (#"{"items":[{"a":1}],"next":"/y"}"#, "slow down"), (#"[{"a":1}]"#, #"{"note":"slow down"}"#),
    ])
    func anErrorInThePlaceOfALaterPageFails(first: String, second: String) async {
        let world = World(
            .json(first, headers: ["Link": "</y>; rel=next"]), .json(second, headers: ["Content-Type": "text/plain"]))
        let run = await world.script("get \(world.server.url)/x --all | count")
        #expect(run.status == 4 && run.err.contains("slow down") && run.out != "1\n", "\(run.err)")
    }

    @Test(arguments: [
        #"{"id":1,"tags":[],"next_plan":"pro"}"#, #"{"marker":"red"}"#,
        #"{"data":[{"a":1}],"next_update":"2025-01-01"}"#,
        #"{"total":{"value":4999,"currency":"EUR"},"items":[{"a":1}]}"#,
    ])
    func aFieldThatOnlyLooksLikeOneIsPassedOver(body: String) async {
        let world = World(.json(body))
        let run = await world.script("get \(world.server.url)/x --all | count")
        #expect((run.out, run.err, world.requests.count) == ("1\n", "", 1))
    }

    @Test(arguments: [
        #"{"kind":"list"}"#, #"{"has_more":false,"message":"OK"}"#,
        #"{"items":[],"error":{"code":0,"message":"fine"}}"#,
    ])
    func aLastPageMayHaveNoRows(last: String) async {
        let world = World(.json(#"{"items":[{"a":1}],"next":"/y"}"#), .json(last))
        let run = await world.script("get \(world.server.url)/x --all | count")
        #expect((run.out, run.err) == ("1\n", ""))
    }

    @Test(arguments: [
        ("next: next_cursor, more: has_more", #","has_more":1"#), ("next: next_cursor, more: has_more", ""),
        ("next: meta.next", ""),
    ])
    func theAnswersCursorOutranksADeclarationThatMissesIt(paging: String, flag: String) async throws {
        let world = World(.json(#"{"data":[{"a":1}],"next_cursor":"c"\#(flag)}"#), .json(#"{"data":[{"a":2}]}"#))
        try world.install(command: "get: /x\nrows: data\npaging: {style: cursor, parameter: cursor, \(paging)}")
        let run = await world.cells("lib c --all")
        #expect((run.lines, run.err) == (["1", "2"], ""))
    }

    @Test func aNegativeTotalIsNone() async {
        let world = World(
            .json(#"{"data":[{"a":1}],"has_more":true}"#, headers: ["Content-Range": "items 0-0/\(Int.min)"]))
        let run = await world.script("get \(world.server.url)/x --all | count")
        #expect(run.status == 3)
    }

    @Test func aHeaderWithACursorThatHasLeadsNowhereFails() async {
        let world = World(.json(#"[{"a":1}]"#, headers: ["X-Next-Page": "abc"]))
        #expect(await world.script("get \(world.server.url)/x --all | count").status == 3)
    }

    @Test func aNextLinkThatIsNullIsTheEnd() async {
        let world = World(.json(#"{"list":[{"a":1}],"links":{"next":{"href":null}}}"#))
        let run = await world.cells("get \(world.server.url)/x --all")
        #expect((run.lines, run.err) == (["1"], ""))
    }

    @Test func jsonLinesOfNoStatedLengthArePagedByTheirHeaders() async {
        let world = World { request in
            let head = "HTTP/1.1 200 OK\r\nContent-Type: application/x-ndjson\r\nX-Total-Pages: 2\r\n\r\n"
            return .raw(Data((head + "{\"a\":\(request.query["page"] ?? "1")}\n").utf8))
        }
        let run = await world.cells("get \(world.server.url)/x --all")
        #expect((run.lines, run.err) == (["1", "2"], ""))
    }
}
