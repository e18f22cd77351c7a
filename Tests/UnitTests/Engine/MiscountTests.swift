import Testing

/// Counts and totals that are as the manual says, but probably not as they were meant.
@Suite struct MiscountTests {
    private let order =
        #"[{"total":9,"at":1738400000,"tags":["x","y","z"],"items":[{"sku":"a","cat":"c","n":1},{"sku":"b","cat":"c","n":2}]}]"#

    @Test(arguments: [
        ("fields sku=items.sku n=items.n | sum n by sku", "separate lists"),
        ("fields sku=items.sku n=items.n | count by sku n", "separate lists"),
        ("sum total by items.cat", "more than once"), ("count | echo $count", "$.count"),
        ("where at = 2025-02", "a date"),
    ])
    func aDoubtfulAnswerGetsAWarning(line: String, words: String) async {
        #expect(await VerbBench.run("given | " + line, pages: [order]).said.contains(words))
    }

    @Test(arguments: ["sum items.n by items.cat", "sum total by items.sku", "count by tags items.sku", "echo $count"])
    func aSoundOneGetsNone(line: String) async {
        let run = await VerbBench.run("given | " + line, pages: [order])
        #expect((run.status, run.said) == (0, ""))
    }
}
