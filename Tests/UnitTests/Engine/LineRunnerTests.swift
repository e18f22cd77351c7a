import ModuleKit
import Synchronization
import Testing

@Suite struct LineRunnerTests {
    private static let pages = (0..<10).map { #"[{"id":\#($0 * 2)},{"id":\#($0 * 2 + 1)}]"# }

    @Test(arguments: [
        ("given | show 2 | fields id", "1"), ("given | count | fields count", "20"),
        ("given | count\ncount", #"{"count":20} {"count":20}"#),
        ("given | count | assert count = 1 | take 1", #"{"count":20}"#),
        ("given | echo $count rows | take 1", #"20 rows {"id":0}"#), ("given | take 2 | to csv", "id 0 1"),
        ("given |\n  # only two\n  take 2 |\n\n  fields id", "0 1"),
        ("given | take 1\ngiven | take 0\nback", #"{"id":0} {"id":0}"#),
    ])
    func eachStageGetsWhatTheLastGave(script: String, out: String) async {
        #expect(await VerbBench.run(script, pages: Self.pages).out == out)
    }

    @Test(arguments: [
        ("where id > 0 | take 3", 2), ("take 0", 1), ("sort id | take 1", 10), ("keep all | take 1", 10),
        ("assert id >= 0 | take 1", 10),
    ])
    func takeStopsOnlyWhatHasNoEffect(stages: String, pagesRead: Int) async {
        let count = Mutex(0)
        let outcome = await VerbBench.run("given | " + stages, pages: Self.pages) { _ in count.withLock { $0 += 1 } }
        #expect(outcome.status == 0)
        #expect(count.withLock(\.self) == pagesRead)
    }

    @Test func aPathMayFirstTurnUpOnALaterPage() async {
        let pages = [#"[{"a":1}]"#, #"[{"a":2}]"#, #"[{"a":3,"late":4}]"#]
        #expect(await VerbBench.run("given | fields a late | take 1", pages: pages).out == "1,")
        let misspelt = await VerbBench.run("given | fields lete", pages: pages)
        #expect((misspelt.status, misspelt.lines) == (2, []))
    }

    @Test func aFailedLineChangesNothing() async {
        let script = "given | take 1 | let a = 1\ngiven | let a = 2 | keep k | fields nope --keep-going\necho $a $count"
        #expect(await VerbBench.run(script, pages: Self.pages).out == "1 1")
    }

    @Test func onlyAFileAfterAnAngleBracketGetsAWarning() async {
        #expect(await VerbBench.run("echo a > r.txt", pages: []).said.contains("save r.txt"))
        #expect(await VerbBench.run("echo 5 > 3.5", pages: []).said == "")
    }
}
