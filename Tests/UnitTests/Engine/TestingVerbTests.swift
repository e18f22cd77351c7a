import Testing

/// `where`, `assert` and `sort` where a value is not quite what it seems.
@Suite struct TestingVerbTests {
    private static let cities = #"[{"c":"New York"},{"c":"Paris"},{"c":"Doe, J"}]"#

    @Test(arguments: [
        (#""New York","Paris""#, "New York Paris"), ("'New York','Paris'", "New York Paris"), ("(Paris,Rome)", "Paris"),
        (#"["Paris","Rome"]"#, "Paris"), (#""Paris","Doe, J""#, "Paris Doe, J"), ("'New York,Paris'", "New York Paris"),
    ])
    func aListMayBeWrittenAsInOtherLanguages(list: String, out: String) async {
        #expect(await VerbBench.run("where c in \(list) | fields c", over: Self.cities).out == out)
    }

    @Test(arguments: [
        (#""a, b","Paris""#, "a, b Paris"), (#""$x","a, b""#, "a, b Paris"), ("($x,a)", "a Paris"),
        ("$both,$x", "a b Paris"), ("(null,b)", "b "), ("[gone]", "[gone]"),
    ])
    func anItemMatchesOnlyAsAWhole(list: String, out: String) async {
        let rows = #"[{"c":"a"},{"c":"b"},{"c":"a, b"},{"c":"Paris"},{"c":"[gone]"},{"c":null}]"#
        let script = "let x = Paris\nlet both = a,b\ngiven | where c in \(list) | fields c"
        #expect(await VerbBench.run(script, pages: [rows]).out == out)
    }

    @Test func aLongListOfDaysStillMatchesMoments() async {
        let script = "range 2025-01-01 2025-12-31 | keep d | given | where t in $d.value | count"
        let rows = #"[{"t":"2025-01-05T10:00:00Z"},{"t":"2026-01-01T00:00:00Z"},{"t":"2025-12-31T23:59:59Z"}]"#
        #expect(await VerbBench.run(script, pages: [rows]).out == #"{"count":2}"#)
    }

    @Test(arguments: [("!= 0", "$5.00"), ("= 5", "$5.00"), ("= '$5'", "$5.00"), ("= '€5'", ""), ("in 0,1", "$0.00")])
    func amountsAreEqualByValue(test: String, out: String) async {
        #expect(await VerbBench.run("where a \(test) | fields a", over: #"[{"a":"$0.00"},{"a":"$5.00"}]"#).out == out)
    }

    @Test(arguments: [
        (#"[{"d":"2025-01-05"}]"#, "where d = 2025 | fields d", "2025-01-05"),
        (#"[{"d":20250105}]"#, "where d = 2025-01-05 | fields d", "20250105"),
        (#"[{"at":1738400000}]"#, "where at = 2025-02 | fields at", "1738400000"),
        (#"[{"n":"1 500"}]"#, "where n > 6 | fields n", "1 500"),
        (#"["10-Feb-25","5-Jan-25"]"#, "sort value | fields value", "5-Jan-25 10-Feb-25"),
        (#"["5","1,200"]"#, "where value = 1200", "!ambiguousNumber"),
        (#"[{"total":9,"items":[{"k":"c"},{"k":"c"}]}]"#, "sum total by items.k | fields sum", "9"),
        (#"[{"k":["a","b"],"n":[1,2]}]"#, "sum n by k", "!crossedLists"),
        (#"[{"n":5},{"n":"NA"},{"n":20}]"#, "sort n desc | fields n", "20 5 NA"),
        (#"[{"value":1}]"#, "let v = 1 | assert valeu != $v", "!constantTest"),
    ])
    func theAnswerIsRightOrAMistake(rows: String, stages: String, answer: String) async {
        #expect(await VerbBench.run(stages, over: rows).answer == answer)
    }

    @Test(arguments: [("where (n = 1 or n = 2) and n > 0", "brackets")])
    func refuses(stages: String, words: String) async {
        let outcome = await VerbBench.run(stages, over: #"[{"n":"1 500"}]"#)
        #expect(outcome.status == 2 && outcome.said.contains(words))
    }

    @Test(arguments: [
        ("take 0 | assert count > 0", 1), ("count | assert count = 1", 0), ("count | assert $.count = 3", 0),
    ])
    func assertCountsTheRowsThatReachIt(stages: String, status: Int32) async {
        #expect(await VerbBench.run(stages, over: Self.cities).status == status)
    }

    @Test func keysThatOnlyLookAlikeAreTwoColumns() async {
        #expect(
            await VerbBench.run("to csv", over: #"[{"\u00e9":1},{"e\u0301":2}]"#).lines.dropFirst() == ["1,", ",2"])
    }

    @Test(arguments: [
        (#"["TRUE","False","x"]"#, "= true", "TRUE"), (#"[true,false]"#, "in False", "false"),
        (#"["9:15","9:30","10:00"]"#, "> 9:20", "9:30 10:00"), (#"["5","(45.00)","−3","-1"]"#, "< 0", "(45.00) −3 -1"),
    ])
    func aSpreadsheetsSpellingsAreUnderstood(values: String, test: String, out: String) async {
        #expect(await VerbBench.run("where value \(test) | fields value", over: values).out == out)
    }

}
