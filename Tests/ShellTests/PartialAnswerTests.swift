import Endpoints
import Foundation
import Support
import Testing

/// Answers that are only a part of a list, in shapes that real servers have.
@Suite struct PartialAnswerTests {
    private static func rows(_ ids: Range<Int>) -> String {
        "[" + ids.map { #"{"id":\#($0)}"# }.joined(separator: ",") + "]"
    }

    /// Seven rows, three to a page.
    private static func page(of request: LoopbackServer.Received) -> Range<Int> {
        let first = min(((request.query["page"].flatMap { Int($0) } ?? 1) - 1) * 3, 7)
        return first..<min(first + 3, 7)
    }

    @Test func aHeaderOutranksABodyThatCountsOnlyItsPage() async throws {
        let world = World { request in
            let ids = Self.page(of: request)
            return .json(
                #"{"total_count":\#(ids.count),"statuses":\#(Self.rows(ids))}"#, headers: ["X-Total-Count": "7"])
        }
        let command = "{get: /x, rows: statuses, total: total_count, paging: {style: page, parameter: page}}"
        _ = try world.home.write("s.yaml", "apish: 1\nbase: \(world.server.url)\ncommands:\n  x: \(command)")
        let run = await world.script("s x --all | count", "--plugins", world.home.path)
        #expect((run.out, run.err) == ("7\n", ""))
    }

    @Test func aTotalAloneLeadsToNumberedPages() async {
        let world = World { .json(Self.rows(Self.page(of: $0)), headers: ["X-Total-Count": "7"]) }
        let run = await world.script("get \(world.server.url)/x --all | count")
        #expect((run.out, run.err) == ("7\n", ""))
    }

    @Test(arguments: [" rows=items | count", " | flatten items | count"])
    func aCountOfOnePageIsAMistakeUnlessAPartIsMeant(stages: String) async {
        let world = World(.json(#"{"total":7,"items":\#(Self.rows(0..<3))}"#))
        let run = await world.script("get \(world.server.url)/x" + stages)
        #expect((run.status, run.out) == (2, ""))
        #expect(await world.script("get \(world.server.url)/x --partial" + stages).out == "3\n")
    }

    @Test(arguments: ["offset=5", "page=3"])
    func theEndOfAListThatStartedLaterIsNoShortfall(start: String) async {
        let world = World(.json(#"{"count":7,"next":null,"results":\#(Self.rows(5..<7))}"#))
        let run = await world.script("get \(world.server.url)/x \(start) --all | count")
        #expect((run.out, run.err) == ("2\n", ""))
    }

    @Test func aStreamGivesItsRowsBeforeAMalformedLine() async {
        let lines = String(repeating: "{\"n\":1}\n", count: 140_000) + "{oops}\n"
        let world = World(.json(lines, headers: ["Content-Type": "application/x-ndjson"]))
        let run = await world.script("get \(world.server.url)/x -o jsonl")
        #expect((run.status, run.lines.count) == (3, 140_000))
    }

    @Test func anEmptyListEqualsItsSpellingAndAPathThroughItIsMissing() async throws {
        let world = World()
        let file = try world.home.write("r.json", #"[{"id":1,"tags":[]},{"id":2,"tags":[{"name":"a"}]}]"#)
        let tests = ["tags = []", "tags != []", "tags.name = null", "tags = null"]
        let run = await world.cells(tests.map { "load \(file) | where \($0) | fields id" }.joined(separator: "\n"))
        #expect(run.lines == ["1", "2", "1"])
    }

    @Test func aWholeNumberWithAFractionOfZeroIsTheSameKey() async throws {
        let world = World()
        let file = try world.home.write("f.csv", "id,v\n1.0,a\n2.0,b\n")
        let joined = await world.cells("load \(file) | keep k | count\nrange 2 3 | join k on value=id | fields k.v")
        #expect(joined.lines == ["2", "b"])
        _ = await world.script("range 2 3 | fields id=value | save \(file) --merge id")
        #expect(world.home.read("f.csv") == "id,v\n1.0,a\n2,\n3,\n")
    }
}
