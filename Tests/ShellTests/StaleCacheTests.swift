import Endpoints
import Support
import Testing

/// The cache never takes a run back in time.
@Suite struct StaleCacheTests {
    private static func version(_ number: Int, _ headers: Headers = ["Cache-Control": "max-age=60"])
        -> LoopbackServer.Reply
    {
        .json(#"{"v":\#(number)}"#, headers: headers)
    }

    @Test func noCacheDropsTheKeptAnswer() async {
        let world = World(Self.version(1), Self.version(2))
        let get = "get \(world.server.url)"
        #expect(await world.cells("\(get)\n\(get)\n\(get) --no-cache\n\(get)").lines == ["1", "1", "2", "2"])
    }

    @Test(arguments: [["Age": "50"], ["Date": "Wed, 03 Apr 2024 11:59:10 GMT"]] as [Headers])
    func anAnswerMayBeOldWhenItArrives(age: Headers) async {
        var headers = age
        headers["Cache-Control"] = "max-age=60"
        let world = World(Self.version(1, headers), Self.version(2))
        for version in ["1", "1", "2"] {
            #expect(await world.cells("get \(world.server.url)").lines == [version])
            world.clock.advance(6)
        }
    }

    @Test func aWriteMakesEveryQueryOfItsPathStaleAndNoOtherPath() async throws {
        let world = World(Self.version(1))
        try world.install(command: "put: /x")
        let reads = "get \(world.server.url)/api/x?a=1\nget \(world.server.url)/api/y"
        _ = await world.script("\(reads)\nlib c")
        world.clock.advance(1)
        _ = await world.script("\(reads)\n\(reads)")
        #expect(world.requests.map(\.path) == ["/api/x", "/api/y", "/api/x", "/api/x"])
    }
}
