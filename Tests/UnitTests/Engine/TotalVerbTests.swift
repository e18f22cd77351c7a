import Testing

@Suite struct TotalVerbTests {
    @Test(arguments: [
        ("sum len", "sum 32.5"), ("mean len", "mean 8.125"), ("median len", "median 8.75"), ("median id", "median 3"),
        ("min len", "min 3"), ("max len", "max 12"), ("min at", "min 2024-12-30"), ("max at", "max 2025-02-01"),
        ("sum len by kind", "kind,sum sail,17.5 motor,12 row,3"),
        ("mean len by kind owner.name | take 2", "kind,owner.name,mean motor,Bo,12 sail,Ann,8.75"),
        ("stats len", "count,sum,mean,median,min,max 4,32.5,8.125,8.75,3,12"),
        ("stats len by kind | take 1", "kind,count,sum,mean,median,min,max sail,2,17.5,8.75,8.75,7.5,10"),
    ])
    func totals(stages: String, csv: String) async {
        let outcome = await VerbBench.run(stages + " | to csv", over: boats)
        #expect((outcome.status, outcome.out, outcome.said) == (0, csv, ""))
    }

    @Test(arguments: [
        (["0.1", "0.2"], "0.3"), (["9007199254740993", "2"], "9007199254740995"),
        (["9223372036854775807", "9223372036854775807"], "18446744073709551614"), (["1e20", "0.5", "-1e20"], "0.5"),
        (["[1,2]", "[]", "4"], "7"), (["\"\"", "null", "\"2.50\""], "2.5"),
    ])
    func aSumIsExact(values: [String], sum: String) async {
        // A page for each value, since a sum holds no rows.
        let outcome = await VerbBench.run("given | sum n | fields sum", pages: values.map { #"[{"n":\#($0)}]"# })
        #expect(outcome.out == sum)
    }

    @Test func noValuesHaveASumAndNothingElse() async {
        #expect(
            await VerbBench.run("take 0 | stats len | to jsonl", over: boats).out
                == #"{"count":0,"sum":0,"mean":null,"median":null,"min":null,"max":null}"#)
    }

    @Test func aNumberAndItsTextAreOneGroup() async {
        #expect(
            await VerbBench.run("sum n by k | fields k sum", over: #"[{"k":7,"n":1},{"k":"7","n":2}]"#).out == "7,3")
    }

    @Test(arguments: ["sum", "mean", "median", "min", "max", "stats"])
    func textIsAMistakeThatNamesItsRow(verb: String) async {
        let outcome = await VerbBench.run("given | \(verb) n", pages: [#"[{"n":1},{"n":2}]"#, #"[{"n":"some"}]"#])
        #expect((outcome.status, outcome.lines) == (2, []))
        #expect(outcome.said.contains("row 3") && outcome.said.contains("some"))
    }

    @Test(arguments: [
        ("sum lne", "`len`"), ("mean len by knid", "`kind`"), ("sum len by", "[by PATH…]"),
        ("sum len kind", "[by PATH…]"),
    ])
    func namesAMistake(stages: String, words: String) async {
        let outcome = await VerbBench.run(stages, over: boats)
        #expect(outcome.status == 2 && outcome.said.contains(words))
    }
}
