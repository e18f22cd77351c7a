import Endpoints
import Foundation
import Support
import Testing

/// Answers as servers really label, pack and refuse them. All are made up.
@Suite struct AnswerKindTests {
    /// `a`, `1` and `2`, a line each.
    private static let packed = Data(base64Encoded: "H4sIAAAAAAAAA0vkMuQy4gIAgMJ/cAYAAAA=")!

    private static func reply(_ body: Data, encoding: String) -> LoopbackServer.Reply {
        .raw(
            Data(
                "HTTP/1.1 200 OK\r\nContent-Type: text/csv\r\nContent-Encoding: \(encoding)\r\nContent-Length: \(body.count)\r\n\r\n"
                    .utf8) + body)
    }

    @Test func gzipIsUnpackedAndACutShows() async {
        let (whole, cut) = (
            World(Self.reply(Self.packed, encoding: "gzip")),
            World(Self.reply(Self.packed.dropLast(6), encoding: "gzip"))
        )
        #expect(await whole.cells("get \(whole.server.url)").lines == ["1", "2"])
        #expect(await cut.cells("get \(cut.server.url)").status == 3)
    }

    @Test(arguments: ["UTF-8", "gzip"]) func aStrayEncodingIsPassedOver(encoding: String) async {
        let world = World(Self.reply(Data("a\n1\n".utf8), encoding: encoding))
        #expect(await world.cells("get \(world.server.url)").lines == ["1"])
    }

    @Test(arguments: [
        ("/a.csv", "text/plain", "title\nIt’s\n"),
        ("/", "text/html", "<rss><channel><item><title>It&rsquo;s</title></item></channel></rss>"),
    ])
    func aVagueLabelIsSeenThrough(path: String, type: String, body: String) async {
        let world = World(.json(body, headers: ["Content-Type": type]))
        #expect(await world.cells("get \(world.server.url)\(path) | fields title").lines == ["It’s"])
    }

    @Test(arguments: [
        (#"{"ok":false,"error":"no"}"#, 4), (#"{"success":false}"#, 4), (#"{"error":{"code":7,"message":"no"}}"#, 4),
        (#"{"jsonrpc":"2.0","id":1,"error":{"message":"no"}}"#, 4),
        (#"{"id":7,"success":false}"#, 0), (#"{"status":"failed"}"#, 0), (#"{"error":0.25,"mean":3}"#, 0),
        (#"{"error":null}"#, 0),
    ])
    func anErrorInsideASuccessIsARefusal(body: String, status: Int32) async {
        let world = World(.json(body))
        #expect(await world.script("get \(world.server.url)").status == status)
        #expect(await world.script("get \(world.server.url) -i").status == 0)
    }

    @Test(arguments: [("[]", 0), (#"[{"message":"no"}]"#, 4)]) func aMutationGivesWhatItMadeOrItsErrors(
        errors: String, status: Int32
    ) async {
        let world = World(.json(#"{"data":{"add":{"note":{"id":71},"userErrors":\#(errors)}}}"#))
        let run = await world.cells("graphql \(world.server.url) 'mutation { add }' | fields add.note.id")
        #expect(run.status == status && run.out.contains("71"))
    }

    @Test func graphQLPagesBackwardsByAnyVariable() async {
        func page(_ id: Int) -> LoopbackServer.Reply {
            .json(
                #"{"data":{"l":{"nodes":[{"id":\#(id)}],"pageInfo":{"hasPreviousPage":\#(id > 1),"startCursor":"c\#(id)"}}}}"#
            )
        }
        let world = World(page(2), page(1))
        #expect(
            await world.cells(
                "graphql \(world.server.url) 'query B($at: String) { l(last: 1, before: $at) }' operationName=B --all"
            ).lines == ["2", "1"])
        #expect(world.requests.last?.body.hasSuffix(#""variables":{"at":"c2"},"operationName":"B"}"#) == true)
    }

    @Test func aThrottledQueryIsWaitedFor() async {
        let cost = #"{"requestedQueryCost":100,"throttleStatus":{"currentlyAvailable":0,"restoreRate":10}}"#
        let world = World(
            .json(
                #"{"errors":[{"message":"Throttled","extensions":{"code":"THROTTLED"}}],"extensions":{"cost":\#(cost)}}"#
            ), .json(#"{"data":{"l":[{"id":1}]}}"#))
        #expect(await world.cells("graphql \(world.server.url) '{ l }'").lines == ["1"] && world.clock.elapsed >= 10)
    }

    @Test func aLimitForTheDayIsNotWaitedFor() async {
        let world = World(.json(#"{"error":true,"reason":"Daily API request limit exceeded."}"#, status: 429))
        let run = await world.script("weather places Hull")
        #expect((run.status, world.requests.count, world.clock.elapsed) == (4, 1, 0) && run.err.contains("Daily"))
    }

    @Test(arguments: ["hex", "base64"]) func pollysChunksAreUnpacked(encoding: String) async throws {
        let chunks = [Self.packed.prefix(9), Self.packed.dropFirst(9)].map {
            encoding == "hex" ? $0.map { String(format: "%02x", $0) }.joined() : $0.base64EncodedString()
        }
        let content =
            #"{"mimeType":"text/csv","encoding":"\#(encoding)","text":"[\"\#(chunks[0])\",\"\#(chunks[1])\"]"}"#
        let world = World()
        let har = try world.home.write(
            "a.har",
            #"{"log":{"entries":[{"request":{"url":"https://a.example/"},"response":{"status":200,"headers":[{"name":"content-encoding","value":"gzip"}],"content":\#(content)}}]}}"#
        )
        #expect(await world.cells("get https://a.example/", "--replay", har).lines == ["1", "2"])
    }
}
