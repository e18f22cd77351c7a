import Endpoints
import Foundation
import Support
import Testing

@Suite struct TransportTests {
    @Test func aWriteGetsAConnectionOfItsOwn() async {
        let world = World(.user)
        world.environment["MAILCHIMP_API_KEY"] = "abcdef-us1"
        _ = await world.script("github user a\ngithub user b\nmailchimp set-content c html=x")
        #expect(world.requests.count == 3)
        #expect(!world.requests.prefix(2).map(\.connection).contains(world.requests[2].connection))
    }

    @Test func retriesFaultsThatPass() async {
        let world = World(
            .json("<html>", status: 503), .cut(Data("{\"login\":\"a\"}".utf8)),
            .raw(Data("HTTP/1.1 200 OK\r\n\r\n{\"log".utf8)), .user)
        #expect(await world.script("github user a").status == 0)
        #expect((0.8...1.8).contains(world.clock.elapsed))
    }

    @Test(arguments: [
        LoopbackServer.Reply.reset, .json("", status: 503), .json("", status: 429),
        .json("", status: 307, headers: ["Location": "/b"]),
    ])
    func aWriteIsSentOnce(reply: LoopbackServer.Reply) async {
        let world = World(reply)
        world.environment["MAILCHIMP_API_KEY"] = "abcdef-us1"
        #expect(await world.script("mailchimp set-content c html=x").status > 2)
        #expect(world.requests.count == 1)
    }

    @Test(
        arguments: [
            (LoopbackServer.Reply.json("<html><title>Sign in</title>"), 3, "HTML page titled \"Sign in\""),
            (.json("{\"login\":"), 3, "cut short"),
            (.json("[]"), 3, "lacks"), (.stall, 3, "timed out"),
            (.json(String(repeating: "[", count: 600)), 3, "nested"),
            (.json(String(repeating: " ", count: 2 << 20)), 3, "--max-body"),
            (.json("", status: 302, headers: ["Location": "/users/a"]), 3, "loop"),
            (.json("", status: 302, headers: ["Location": "file:///etc/passwd"]), 3, "no http"),
            (.json("{\"message\":\"Bad credentials\"}", status: 401), 4, "GH_TOKEN"),
            (.json("down", status: 502), 5, "down"),
        ] as [(LoopbackServer.Reply, Int32, String)])
    func aBadAnswerGetsOneClearMessage(reply: LoopbackServer.Reply, status: Int32, words: String) async {
        let isStall = if case .stall = reply { true } else { false }
        let run = await World(reply).script("github user a --max-body 1 --timeout \(isStall ? 0.2 : 30)")
        #expect((run.status, run.out) == (status, ""))
        #expect(run.err.contains(words))
    }

    @Test func readsCompressionAndCharsets() async {
        let gzip = Data(base64Encoded: "H4sIAAAAAAACA4s2jAUAuDIvTAMAAAA=")!
        let shiftJIS = Data([0x5B, 0x22, 0x8E, 0xF5, 0x5C, 0x6E, 0x22, 0x5D])
        let world = World(
            .response(Response(headers: ["Content-Encoding": "gzip"], body: gzip)),
            .response(Response(headers: ["Content-Type": "text/plain; Charset=\"Shift_JIS\""], body: shiftJIS)))
        #expect(await world.cells("get \(world.server.url)\nget \(world.server.url)").lines == ["1", "寿\\n"])
    }
}

@Suite struct PacingTests {
    @Test func theDeclaredRateHoldsAcrossRuns() async {
        let world = World(.articles())
        world.environment["APISH_NYT_RATE"] = nil
        for number in 1...5 { _ = await world.script("nyt search \(number)") }
        #expect(world.clock.elapsed == 0)
        #expect(await world.cells("quota nyt | fields remaining").lines == ["0", "495"])
        let refused = await world.script("nyt search 6 --max-wait 10")
        #expect(refused.status == 4 && refused.err.contains("until 2024-04-03 12:01:01"))
        #expect(await world.script("nyt search 6").err.contains("Waiting"))
        #expect((60...61).contains(world.clock.elapsed) && world.requests.count == 6)
    }

    @Test(
        arguments: [
            (429, ["Retry-After": "7"], 7), (429, ["Retry-After": "Wed, 03 Apr 2024 12:00:09 GMT"], 9),
            (503, ["Retry-After": "5"], 5),
            (403, ["X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1712145630"], 30), (403, [:], 60),
        ] as [(Int, Headers, Double)])
    func waitsAsLongAsItIsTold(status: Int, headers: Headers, seconds: Double) async {
        let world = World(
            .json(#"{"message":"You have exceeded a secondary rate limit"}"#, status: status, headers: headers), .user)
        #expect(await world.script("github user a").status == 0)
        #expect((seconds..<seconds + 1).contains(world.clock.elapsed))
    }

    @Test func aSpentQuotaIsRememberedForItsBucketAndKey() async {
        let spent: Headers = ["X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1712148600"]
        let world = World(.json("{}", status: 403, headers: spent), .json(#"{"id":1,"items":[]}"#))
        for _ in 1...2 { #expect(await world.script("github user a").err.contains("GH_TOKEN")) }
        #expect(world.requests.count == 1)
        #expect(await world.script("github search users a").status == 0)
        world.environment["GH_TOKEN"] = "token"
        #expect(await world.script("github user a").status == 0)
    }

    @Test func anOrdinary403IsNotWaitedOut() async {
        let world = World(.json(#"{"message":"Resource not accessible"}"#, status: 403))
        #expect(await world.script("github user a").status == 4)
        #expect(world.requests.count == 1)
    }
}

@Suite struct CacheTests {
    @Test func isFreshThenRevalidatedAndApartForEachKey() async {
        let headers: Headers = ["ETag": "W/\"1\"", "Cache-Control": "private, max-age=60"]
        let world = World {
            $0.headers["If-None-Match"] == nil ? .json(#"{"login":"a"}"#, headers: headers) : .json("", status: 304)
        }
        _ = await world.script("github user a")
        #expect(await world.script("github user a").err.contains("From the cache"))
        world.clock.advance(61)
        #expect(await world.cells("github user a | fields login\ngithub user a | fields login").lines == ["a", "a"])
        world.environment["GH_TOKEN"] = "other"
        _ = await world.script("github user a\ngithub user a --no-cache")
        #expect(world.requests.map { $0.headers["If-None-Match"] } == [nil, "W/\"1\"", nil, nil])
    }

    @Test(arguments: [
        LoopbackServer.Reply.json(#"{"results":{"error":[{"code":1000}]}}"#), .json("{"),
        .json("{}", status: 404, headers: ["Cache-Control": "max-age=60"]),
        .json(#"{"results":{"shop":[]}}"#, headers: ["Cache-Control": "no-store"]),
        .json(#"{"results":{"shop":[]}}"#, headers: ["Expires": "0"]),
    ])
    func holdsNoFailureAndNothingForbidden(reply: LoopbackServer.Reply) async {
        let world = World(reply)
        for _ in 1...2 { _ = await world.script("hotpepper search x") }
        #expect(world.requests.count == 2)
    }

    @Test func aDamagedOrOldEntryIsAMiss() async throws {
        let world = World(.articles())
        _ = await world.script("nyt search x\nnyt search x")
        for name in world.home.files { try world.home.write(name, world.home.read(name)!.replacing("h3", with: "h4")) }
        #expect(await world.script("nyt search x | echo $4.headline.main").out == "h3\n")
        world.clock.advance(601)
        _ = await world.script("nyt search x")
        #expect(world.requests.count == 3)
    }

    @Test func aWriteMakesItsAddressStale() async {
        let world = World(.json("{}", headers: ["Cache-Control": "max-age=60"]))
        world.environment["MAILCHIMP_API_KEY"] = "abcdef-us1"
        _ = await world.script(
            "mailchimp content c\nmailchimp content c\nmailchimp set-content c html=x\nmailchimp content c")
        #expect(world.requests.map(\.method) == ["GET", "PUT", "GET"])
    }
}
