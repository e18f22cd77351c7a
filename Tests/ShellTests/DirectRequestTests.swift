import Foundation
import Support
import Testing

@Suite struct DirectRequestTests {
    @Test(arguments: [
        ("a=1 b:=2 c:=null", #"{"a":"1","b":2,"c":null}"#), ("a[b]=1 a[c][]=2", #"{"a":{"b":"1","c":["2"]}}"#),
        ("a=1 a=2", #"{"a":["1","2"]}"#), ("to=tom@example.com at=@x", #"{"to":"tom@example.com","at":"@x"}"#),
        ("url=x rows:=3", #"{"url":"x","rows":3}"#), ("a=é+ --form", "a=%C3%A9%2B"),
    ])
    func parametersMakeTheBody(words: String, body: String) async {
        let world = World()
        #expect(await world.script("post \(world.server.url) \(words)").status == 0)
        #expect(world.requests.map(\.body) == [body])
    }

    @Test(arguments: [
        "post URL a:=nope", "post URL a=1 a[b]=2", "post URL a=1 --json '{}'", "post URL --json '{'",
        "post URL f@missing.txt", "get URL --json '{}'", "github api http://127.0.0.1:1/x",
        #"range 1 1 | each post URL a:="[$.value]""#, #"range 1 1 | each post URL --json "[$.value]""#,
        #"range 1 1 | each graphql URL "{ a(n: $.value) }""#,
    ])
    func aMistakeSendsNothing(line: String) async {
        let world = World()
        #expect(await world.script(line.replacing("URL", with: world.server.url)).status == 2)
        #expect(world.requests.isEmpty)
    }

    @Test(arguments: [
        #"name="it's é" n:='[1, "$x"]'"#, "--json '{\"a\": \"@b\"}'", "a='x&y z' b=@c --form",
        "'f@a;b.txt' note='@x;type=y' other='<z' j:='{\"a\":\"b;c\"}'",
    ])
    func thePrintedCurlCommandSendsTheSame(words: String) async throws {
        let world = World()
        try world.home.write("a;b.txt", "one\r\ntwo\n")
        let line = "apish post '\(world.server.url)/x?a=[1]' \(words) -H 'X-Trace: 1'"
        let run = try await world.shell("\(line) && \(line) --print-curl >c.sh && sh c.sh")
        try #require(run.status == 0 && world.requests.count == 2, "\(run.err)")
        let sent = world.requests.map { request in
            let headers = ["Content-Type", "Accept", "User-Agent", "X-Trace"].map { request.headers[$0] ?? "" }
            let boundary = headers[0].components(separatedBy: "boundary=").dropFirst().first ?? "no boundary"
            return ([request.method, request.target, request.body] + headers).map { $0.replacing(boundary, with: "") }
        }
        #expect(sent[0] == sent[1])
        #expect(!world.requests[0].body.isEmpty)
    }

    @Test func onlyAModulesRequestCarriesItsKey() async {
        let world = World()
        world.environment["GH_TOKEN"] = World.key
        _ = await world.script("github api a x=1\nget \(world.server.url)/b")
        #expect(world.requests.map(\.target) == ["/a?x=1", "/b"])
        #expect(world.requests.map { $0.headers["Authorization"] } == ["Bearer " + World.key, nil])
    }

    @Test func aServersTextStaysText() async {
        let world = World(.json(#"[{"tags":["a",1],"at":"@f","q":"a&b=c","name":"../x"}]"#))
        let url = world.server.url
        _ = await world.script("get \(url) | each post \(url)/?q=$.q t:=$.tags f=$.at")
        #expect(world.requests.last?.target == "/?q=a%26b%3Dc")
        #expect(world.requests.last?.body == #"{"t":["a",1],"f":"@f"}"#)
        for use in ["get \(url) --download \(world.home.path)/in/$.name", "post \(url) f@$.name"] {
            let run = await world.script("get \(url) | each \(use)")
            #expect(run.status == 2 && run.err.contains("out of the folder"))
        }
    }

    @Test func theResponseIsARecordForAnyStatus() async {
        let world = World(.json(#"{"a":1}"#, status: 404, headers: ["X-Id": "7"]))
        let run = await world.cells("get \(world.server.url) -i | fields status headers.x-id body.a")
        #expect((run.status, run.out) == (0, "404\t7\t1\n"))
    }

    @Test func aDownloadIsWholeOrLeavesTheOldFile() async throws {
        let bad: [LoopbackServer.Reply] = [.cut(Data(count: 1 << 18)), .json("gone", status: 404)]
        for (reply, content) in zip(bad + [.json("<html>")], ["old", "old", "<html>"]) {
            let world = World(reply)
            let folder = Scratch()
            let run = await world.script("get \(world.server.url) --download \(try folder.write("a", "old"))")
            #expect((run.status == 0) == (content != "old"))
            #expect(folder.files == ["a"] && folder.read("a") == content)
        }
    }

    @Test func thePromptAsksBeforeAWriteButNotBeforeAQuery() async throws {
        let world = World(.json(#"{"data":{"a":1}}"#))
        let url = world.server.url
        let typist = try world.prompt(answers: ["n", "n"])
        await typist.type("graphql \(url) '{ a }'", "graphql \(url) 'mutation { a }'", "post \(url) a=1")
        #expect(world.requests.map(\.body) == [#"{"query":"{ a }"}"#])
    }
}

@Suite struct AnswerTypeTests {
    /// A stream that has sent this text, and is then ended or cut.
    private static func stream(_ text: String, type: String, isWhole: Bool) -> LoopbackServer.Reply {
        let head = "HTTP/1.1 200 OK\r\nContent-Type: \(type)\r\nTransfer-Encoding: chunked\r\n\r\n"
        let chunk = "\(String(text.utf8.count, radix: 16))\r\n\(text)\r\n"
        return .raw(Data((head + chunk + (isWhole ? "0\r\n\r\n" : "")).utf8))
    }

    @Test(arguments: [
        ("text/plain", "calm", #"{"text":"calm"}"#), ("text/csv", "a,b\nx,y\n", #"{"a":"x","b":"y"}"#),
        ("text/tab-separated-values", "a\tb\nx\ty\n", #"{"a":"x","b":"y"}"#),
        ("application/x-ndjson", "{\"a\":1}\n", #"{"a":1}"#), ("text/xml", "<a b='1'/>", #"{"a":{"@b":"1"}}"#),
        ("text/event-stream", "id: 1\ndata: x\n\n", #"{"event":"message","id":"1","data":"x"}"#),
    ])
    func anAnswerIsReadByItsType(type: String, body: String, row: String) async {
        let world = World(.json(body, headers: ["Content-Type": type]))
        #expect(await world.script("get \(world.server.url)", "-o", "jsonl").lines == [row])
    }

    @Test(arguments: ["text/html", "image/png"]) func otherTypesPointToDownload(type: String) async {
        let world = World(.json("x", headers: ["Content-Type": type]))
        let run = await world.script("get \(world.server.url)")
        #expect(run.status == 3 && run.err.contains(type) && run.err.contains("--download"))
    }

    @Test func aStreamThatBreaksOffFailsAfterItsRows() async {
        let world = World(Self.stream("{\"a\":1}\n{\"a\":2}\n", type: "application/x-ndjson", isWhole: false))
        let run = await world.script("get \(world.server.url)", "-o", "jsonl")
        #expect((run.status, run.lines) == (3, [#"{"a":1}"#, #"{"a":2}"#]))
        for end in ["--limit 1", "| take 1"] {
            let early = await world.cells("get \(world.server.url) \(end)")
            #expect((early.status, early.out) == (0, "1\n"))
        }
    }

    @Test func rowsArePickedFromAStreamToo() async {
        let world = World(Self.stream("data: {\"a\":1}\n\n", type: "text/event-stream", isWhole: true))
        #expect(await world.script("get \(world.server.url) rows=data", "-o", "jsonl").lines == [#"{"a":1}"#])
        #expect(await world.script("get \(world.server.url) rows=nope").status == 2)
    }

    @Test func aStreamIsRecordedAndReplayed() async {
        let world = World(Self.stream("data: x\n\ndata: y\n\n", type: "text/event-stream", isWhole: true))
        for option in ["--record", "--replay"] {
            let run = await world.cells("get \(world.server.url) | fields data", option, world.home.path + "/a.har")
            #expect(run.lines == ["x", "y"])
        }
        #expect(world.requests.count == 1)
    }
}

@Suite struct GraphQLTests {
    private static func page(_ id: Int, hasNext: Bool) -> LoopbackServer.Reply {
        let info = #""pageInfo":{"hasNextPage":\#(hasNext),"endCursor":"c\#(id)"}"#
        return .json(#"{"data":{"a":{"edges":[{"node":{"id":\#(id)}}],\#(info)}}}"#)
    }

    @Test func allFollowsTheCursor() async {
        let world = World(Self.page(1, hasNext: true), Self.page(2, hasNext: false))
        let run = await world.cells("graphql \(world.server.url) 'query($after: String) { a }' n:=1 --all")
        #expect(run.lines == ["1", "2"])
        #expect(world.requests.last?.body.hasSuffix(#""variables":{"n":1,"after":"c1"}}"#) == true)
    }

    @Test(arguments: ["{ a }", "mutation { a }"]) func withNoCursorVariableItIsSentOnce(query: String) async {
        let world = World(Self.page(1, hasNext: true))
        let run = await world.cells("graphql \(world.server.url) '\(query)' --all")
        #expect(run.lines == ["1"] && run.status == 3)
        #expect(world.requests.count == 1)
    }

    @Test func partialDataComesWithEveryError() async {
        let world = World(.json(#"{"data":{"a":[{"id":1}]},"errors":[{"message":"first"},{"message":"second"}]}"#))
        let run = await world.script("graphql \(world.server.url) '{ a }'", "-o", "jsonl")
        #expect((run.status, run.lines) == (4, [#"{"id":1}"#]))
        #expect(run.err.contains("first; second"))
    }

    @Test(arguments: [("{ mutation }", 2), ("# mutation\n{ a }", 2), ("query A { a } mutation B { b }", 1)])
    func onlyAQueryIsRetried(query: String, requestCount: Int) async {
        let world = World(.json("", status: 503), Self.page(1, hasNext: false))
        _ = await world.script("graphql \(world.server.url) '\(query)'")
        #expect(world.requests.count == requestCount)
    }
}
