import Endpoints
import Foundation
import Networking
import Support
import Testing

@Suite struct JobTests {
    private let world = World()

    @Test(arguments: [
        ("upto 4 | top | fields value", ["4"]), ("let n = mine\nupto 2 | top n=2 | echo $n $count", ["mine 2"]),
        ("range 2 3 | each upto $.value --as all | sum all.value", ["9"]),
        ("range 1 3 | batch 2 | fields rows.value", ["[1,2]", "[3]"]),
        (
            "range 1 2 | add v = 1 | keep a | range 2 3 | add v = 5 | diff a on value | fields value change path",
            ["2\tchanged\tv", "3\tadded\t", "1\tremoved\t"]
        ),
    ])
    func gives(lines: String, output: [String]) async {
        #expect(
            await world.cells(
                "define upto last as range 1 $last\ndefine top n=1 as sort value desc | take $n\n" + lines
            ).lines == output)
    }

    @Test func aRowWhoseCommandFailsHasTheReasonBesideIt() async {
        let run = await world.cells(
            "define half n as range 1 1 | add h = $n / 2 | sum h\nrange 1 2 | add n = iif(value = 1, 'x', 6) | "
                + "each half $.n --as half --keep-going | add failed = half_error is not null | fields half.sum failed")
        #expect(run.lines == ["\t1", "3\t0"])
        #expect(run.status != 0)
    }

    @Test func aMapKeepsTheRowsThatHaveNoPlace() async throws {
        try world.home.write("p.json", #"[{"id": 1, "lat": 1, "lng": 2}, {"id": 2}]"#)
        let run = await world.cells(
            "load ~/p.json | save ~/p.geojson\nload ~/p.geojson | fields properties.id geometry.type")
        #expect(run.lines.suffix(2) == ["1\tPoint", "2\t"])
    }

    @Test(arguments: [
        "define loop as loop", "let x = 1\ndefine show2 as echo $x", "define sum as count",
        "define one n as echo $n\none",
    ])
    func aBadDefinitionStopsTheScriptBeforeItRuns(lines: String) async {
        let run = await world.script("echo first\n" + lines)
        #expect((run.status, run.out) == (2, ""))
    }

    @Test func aScriptTakesWordsAndFindsItsNeighbour() async throws {
        try world.home.write("jobs/more.txt", "echo $a $b")
        let path = try world.home.write("jobs/main.txt", "param a\nparam b = two\nsource more.txt")
        #expect(await world.run(["-f", path, "x y"]).out == "x y two\n")
        #expect(await world.run(["-f", path, "b=3", "--var", "a=1"]).out == "1 3\n")
        #expect(await world.run(["-f", path]).status == 2)
    }

    @Test func aManifestNamedParamKeepsItsName() async throws {
        let world = World(.json(#"[{"id":7}]"#))
        try world.home.write(
            "plugins/param.yaml", "apish: 1\nname: param\nbase: \(world.server.url)\ncommands: {list: {get: /x}}")
        #expect(await world.cells("param list | fields id", "--plugins", world.home.path + "/plugins").lines == ["7"])
    }

    @Test func aKeptCommandIsThereInTheNextRun() async {
        _ = await world.script("define --keep twice n as range 1 $n | add d = value * 2 | sum d")
        #expect(await world.run(["twice", "3"]).out == "12\n")
    }

    @Test func aReadIsRepeatedUntilItPasses() async {
        let world = World(.json("[]"), .json("{}"), .json(#"{"state":"busy"}"#), .json(#"{"state":"done"}"#))
        #expect(
            await world.cells("get \(world.server.url) --until 'state = done' --every 3").lines == ["done"]
                && world.clock.elapsed == 9)
        #expect(await world.cells("get \(world.server.url) --until 'state = never'").status == 3)
    }

    @Test func aWorkbookGivesBackWhatWasSaved() async throws {
        let row =
            #"{"n":1.5,"ok":true,"day":"2025-03-01","at":"1999-12-31T23:59:59","zip":"007","t":" =1+1\u000d\n_x000D_","none":null}"#
        try world.home.write("a.jsonl", row)
        #expect(
            await world.script("load ~/a.jsonl | save ~/a.xlsx table=Boats | load ~/a.xlsx -o jsonl").lines == [row])
        #expect(await world.script("range 1 2 | save ~/a.xlsx table=Other").status == 2)
    }

    @Test func aServersTextStaysTextInAPage() async throws {
        try world.home.write("a.jsonl", #"{"k":"<b>&","n":2}"#)
        _ = await world.script("load ~/a.jsonl | save ~/r.html\nchart k n | save ~/r.html --append")
        #expect(world.home.read("r.html")?.ranges(of: "&lt;b&gt;&amp;").count == 2)
    }

    @Test func aCookieGoesBackToItsPathAndIsNotKept() async {
        let world = World(.json("{}", headers: ["Set-Cookie": "s=made-up-cookie; Path=/in"]), .json("{}"))
        let run = await world.script(
            ["/in", "/in/x", "/inside"].map { "get " + world.server.url + $0 }.joined(separator: "\n"), "--verbose",
            "--record", world.home.path + "/a.har")
        #expect(
            world.requests.map { $0.headers["Cookie"] } == [nil, "s=made-up-cookie", nil]
                && !(run.err + world.home.everything).contains("made-up"))
    }

    /// The example of a plain GET in AWS's suite of tests for Signature 4.
    @Test func aSignatureIsAWSs() {
        let credential = Credential(
            Secret("AKIDEXAMPLE\nwJalrXUtnFEMI/K7MDENG+bPxRfiCYEXAMPLEKEY"),
            in: .signature(service: "service", region: "us-east-1"))
        let signed = SignatureTransport.signed(
            Request(url: URL(literal: "https://example.amazonaws.com/"), credentials: [credential]),
            at: Date(timeIntervalSince1970: 1_440_938_160))
        #expect(
            signed.authorized().headers["Authorization"]?.hasSuffix(
                "5fa00fa31553b73ebf1942676e86291e8372ff2a2260956d9b8aae1d763fbf31") == true)
    }

    @Test func aKeyComesFromItsCommand() async throws {
        try world.home.write(".config/apish/config.yaml", "modules: {github: {key-command: echo made-up-key}}")
        _ = await world.script("github user a")
        #expect(world.requests.first?.bearer == "made-up-key")
    }
}
