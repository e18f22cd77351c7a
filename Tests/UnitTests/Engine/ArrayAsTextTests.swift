import Testing

/// An array that went through a CSV file is one text.
@Suite struct ArrayAsTextTests {
    private let rows = #"[{"n":1,"tags":""},{"n":2,"tags":"[\"a\",\"b\"]"}]"#

    @Test(arguments: [
        "where tags = a", "where tags != a", "where tags in a,c", "count by tags", "sum n by tags", "flatten tags",
    ])
    func aVerbThatLooksAtElementsWarns(line: String) async {
        #expect(await VerbBench.run(line, over: rows).said.contains("an array written as text"))
    }

    @Test(arguments: ["where tags ~ a", "where tags != ''", "add tags = json(nullif(tags, '')) | where tags = a"])
    func aTestThatFindsItsRowsSaysNothing(line: String) async {
        let run = await VerbBench.run(line + " | fields n", over: rows)
        #expect((run.out, run.said) == ("2", ""))
    }
}
