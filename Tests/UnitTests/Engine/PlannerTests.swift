import Support
import Testing

@Suite struct PlannerTests {
    @Test func aSourcedFileDefinesNamesForTheLinesAfterIt() async throws {
        let folder = Scratch()
        let other = try folder.write("other.txt", "let sourced = 1")
        #expect(await VerbBench.run("source \(other)\necho $sourced", pages: []).lines == ["1"])
    }

    @Test(arguments: [
        ("githb user a", "unknownFirstWord"), ("github user a srot=x", "unknownParameter"),
        ("echo $nope", "unknownVariable"),
        ("github repos a sort=name sort=name", "givenTwice"), ("take 1 --all", "optionNeedsRequest"),
        ("github user ..", "badPathPart"),
        ("where a = 1 b", "extraValue"), ("sql select (1", "syntax"),
    ])
    func aMistakeIsFoundBeforeAnyLineRuns(line: String, problem: String) async {
        let outcome = await VerbBench.run("echo first\n" + line, pages: [])
        #expect(outcome.problems == [problem] && outcome.lines.isEmpty && outcome.status == 2)
    }

    @Test func aFileThatAnEarlierLineWritesIsPlannedOnceItIsThere() async {
        let folder = Scratch()
        let script = "given | save \(folder.path)/later.csv --no-header\nsource \(folder.path)/later.csv\necho $made"
        #expect(await VerbBench.run(script, pages: [#"[{"line":"let made = 7"}]"#]).lines == ["7"])
    }
}
