import Foundation
import Support
import Testing

/// What a row's text may do in `each`, and what is remembered of its writes.
struct EachTests {
    private let world = World(.json(#"{"id":1}"#))

    @Test(arguments: [
        ("-d $.text", "@~/secret"), ("--data-urlencode $.text", "a@~/secret"), ("-F a=$.text", "<~/secret"),
        ("$.text", "-d@~/secret"), ("-d @$.text", "~/secret"), ("--data-urlencode a@$.text", "~/secret"),
    ])
    func aFieldCannotMakeCurlSendAFile(words: String, text: String) async throws {
        try world.home.write("secret", "made up")
        try world.home.write("rows.json", #"[{"text":"\#(text.replacing("~", with: world.home.path))"}]"#)
        let run = await world.script("load ~/rows.json | each curl \(world.server.url) \(words)")
        #expect((run.status, world.requests.count) == (2, 0))
    }

    @Test func curlSendsAFieldThatIsOnlyText() async throws {
        try world.home.write("rows.json", #"[{"text":"@mira -5"}]"#)
        _ = await world.script("load ~/rows.json | each curl \(world.server.url) --data-raw $.text -d to=$.text")
        #expect(world.requests.map(\.body) == ["@mira -5&to=@mira -5"])
    }

    @Test func aFieldStaysInItsFolderInsideACommand() async throws {
        try world.home.write("out/rows.json", #"[{"name":"../escaped"}]"#)
        let run = await world.script(
            "define fetch name as get \(world.server.url) --download ~/out/$name\nload ~/out/rows.json | each fetch $.name"
        )
        #expect((run.status, world.home.read("escaped")) == (2, nil))
    }

    @Test func batchesOfOnePageAreNotWrittenAsIfTheyWereAll() async {
        let world = World(.json("[1,2,3]", headers: ["Link": #"<?page=2>; rel="next""#]))
        let run = await world.script(
            "get \(world.server.url)/x | batch 2 | each post \(world.server.url)/y docs:=$.rows")
        #expect((run.status, world.requests.map(\.method)) == (2, ["GET"]))
    }

    @Test(arguments: [
        ("range 1 2 | each get URL/$.value --as z | flatten z | count", 2),
        ("range 1 2 | each get URL/$.value --as z | sum z", 2),
        ("range 1 2 | each list $.value --as z | count by z", 2), ("get URL --limit 2 | each list $.value | count", 2),
        ("range 1 2 | each list $.value --as z | count", 0),
    ])
    func aTotalOverListsThatHaveMorePagesIsAMistake(line: String, status: Int32) async {
        let world = World(.json("[1,2,3]", headers: ["Link": #"<?page=2>; rel="next""#]))
        let run = await world.script(("define list x as get URL/$x\n" + line).replacing("URL", with: world.server.url))
        #expect(run.status == status)
    }

    @Test func theRowsOfABatchThatWasWrittenAreNotSentAgain() async {
        let world = World { $0.body.contains("3") ? .json("{}", status: 400) : .json("{}") }
        for _ in 1...2 {
            _ = await world.script(
                "range 1 3 | new value ~/seen.jsonl | batch 2 | each post \(world.server.url) v:=$.rows.value")
        }
        #expect(world.requests.map(\.body) == [#"{"v":[1,2]}"#, #"{"v":[3]}"#, #"{"v":[3]}"#])
    }

    @Test func twoStagesOfNewEachRememberTheRowThatWasWritten() async throws {
        let world = World { $0.body.contains("3") ? .json("{}", status: 400) : .json("{}") }
        try world.home.write("b.jsonl", "{\"value\":1}\n")
        _ = await world.script(
            "range 1 3 | new value ~/a.jsonl | new value ~/b.jsonl | each post \(world.server.url) v:=$.value")
        #expect(world.home.read("a.jsonl") == "{\"value\":2}\n")
    }

    @Test func aRowIsSeenOnlyOnceAllItsPartsAreWritten() async throws {
        let world = World { $0.body.contains("b") ? .json("{}", status: 400) : .json(#"{"id":7}"#) }
        try world.home.write("rows.json", #"[{"id":1,"parts":["a","b"]}]"#)
        let run = await world.cells(
            "define send p as post \(world.server.url) p=$p\n"
                + "load ~/rows.json | new id ~/seen.jsonl | flatten parts | each send $.parts")
        #expect((run.status, run.out) == (4, "7\n"))
        #expect(world.home.read("seen.jsonl") ?? "" == "")
    }

    @Test(arguments: [
        "range 1 1 | each curl -u me:made-up-secret URL --print-url",
        "define me as get URL -H 'Authorization: Bearer made-up-secret'",
    ])
    func aTypedKeyStaysOutOfTheTranscript(line: String) async throws {
        let typist = try world.prompt()
        await typist.type(line.replacing("URL", with: world.server.url))
        await typist.type("transcript ~/job.txt")
        #expect(world.home.read("job.txt")?.contains("made-up-secret") == false)
    }

}
