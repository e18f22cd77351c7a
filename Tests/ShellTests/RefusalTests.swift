import Support
import Testing

@Suite struct RefusalTests {
    @Test func showsEveryReasonAndTheChallenge() async {
        let world = World(
            .json(
                #"{"name":["Required."],"size":["Too big."]}"#, status: 401,
                headers: ["WWW-Authenticate": #"Bearer error="insufficient_scope""#]))
        let run = await world.script("get \(world.server.url)")
        #expect((run.status, run.out) == (4, ""))
        for words in ["name: Required.", "size: Too big.", "insufficient_scope"] { #expect(run.err.contains(words)) }
    }

    @Test(arguments: [(200, 0), (404, 4), (500, 5)] as [(Int, Int32)])
    func rawShowsTheBodyWhateverItIs(status: Int, exit: Int32) async {
        let world = World(.json("<html>Oh\n", status: status))
        let run = await world.script("get \(world.server.url) -o raw")
        #expect((run.status, run.out) == (exit, "<html>Oh\n"))
    }

    @Test(arguments: [302, 200]) func saysThatAKeyWasHeldBackFromAnotherOrigin(status: Int) async throws {
        let other = LoopbackServer(.json("{}", status: 401))
        let world = World(
            .json("[1]", status: status, headers: ["Location": other.url, "Link": "<\(other.url)>; rel=next"]))
        try world.install(command: "get: /x\npaging: {style: link}", top: "auth: {in: bearer}")
        world.environment["LIB_API_KEY"] = World.key
        let run = await world.script("lib c --all")
        #expect(run.status == 4 && run.err.contains("\(other.url), another origin, so the key was held back"))
        #expect(other.requests.map { $0.headers["Authorization"] } == [nil])
    }

    @Test func oversizedHeadersAreNamed() async {
        let world = World(.json("{}", headers: ["X-Long": String(repeating: "a", count: 400_000)]))
        let run = await world.script("get \(world.server.url)")
        #expect(run.status == 3 && run.err.contains("header"), "\(run.err)")
    }

    @Test(arguments: [
        ("hackernews item 1", "null", 200, "no such item"), ("hackernews user nobody", "null", 200, "no such user"),
        ("wikipedia page x", #"{"query":{"pages":[{"title":"X","missing":true}]}}"#, 200, "no such page"),
        ("wikipedia page fr:x", #"{"query":{"interwiki":[{"iw":"fr"}]}}"#, 200, "no such page"),
        (
            "wikipedia page '<'", #"{"query":{"pages":[{"invalid":true,"invalidreason":"Bad title"}]}}"#, 200,
            "Bad title"
        ),
        ("weather now 1 2", #"{"error":true,"reason":"No such variable"}"#, 400, "No such variable"),
    ])
    func aBundledModuleKnowsItsServicesRefusals(line: String, body: String, status: Int, words: String) async {
        let run = await World(.json(body, status: status)).script(line)
        #expect((run.status, run.out) == (4, ""))
        #expect(run.err.contains(words))
    }
}
