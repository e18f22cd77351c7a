import JSON
import Support
import Testing

/// Values keep their meaning between the rows and SQL, or a warning says that they did not.
@Suite struct SQLTypeTests {
    @Test(arguments: [#"[{"ok":true},{"ok":false},{"ok":true}]"#, #"[{"ok":"true"},{"ok":"FALSE"},{"ok":"True"}]"#])
    func booleansAndTheirWordsAreAlike(rows: String) async {
        let tests = [
            ("ok", 2), ("not ok", 1), ("ok = false", 1), ("ok = 1", 2), ("ok is not false", 2), ("ok = 'true'", 2),
            ("not (ok)", 1), ("(ok or 0)", 2), ("true = ok", 2), ("ok = $v", 2), ("ok in ('true','false')", 3),
            ("ok not in (true)", 1), ("coalesce(ok, false) = true", 2), ("ok is null", 0),
            ("case ok when true then 1 end", 2), ("case ok when 'false' then 1 end", 1),
        ]
        for (test, count) in tests {
            let script = "let v = true\ngiven | sql select count(*) as n from rows where \(test)"
            let outcome = await VerbBench.run(script, pages: [rows])
            #expect((outcome.out, outcome.said) == (#"{"n":\#(count)}"#, ""), "\(test)")
        }
        #expect(await VerbBench.run("sql select sum(ok) as n from rows", over: rows).out == #"{"n":2}"#)
    }

    @Test(arguments: [
        (#"[{"ok":true},{"ok":false}]"#, "sql select count(*) as n from rows where ok = 'true'", #"{"n":1}"#),
        (#"[{"n":1},{"n":2}]"#, "add big = n > 1 | where big = true | fields n", "2"),
        (#"[{"n":1},{"n":2}]"#, "add big = n > 1 | where big not in true | fields n", "1"),
        (#"[{"ok":"true"},{"ok":"NA"}]"#, "sql select count(*) as n from rows where ok = true", #"{"n":1}"#),
        (
            #"[{"paid":"true"},{"paid":"true"}]"#,
            "sql select sum(paid) as s from (select sum(paid) as paid from rows)", #"{"s":2}"#
        ),
        (
            #"[{"ok":"true"}]"#,
            "keep k | sql select json_extract('[true]', '$[0]') as ok | sql select count(*) as n from rows a, k where a.ok = k.ok",
            #"{"n":1}"#
        ),
        (#"[{"ok":true}]"#, "sql select ok from rows union all select count(*) from rows", #"{"ok":1} {"ok":1}"#),
        (
            #"[{"b":true},{"b":"maybe"},{"b":"true"}]"#, "sql select b from rows",
            #"{"b":"true"} {"b":"maybe"} {"b":"true"}"#
        ),
        (#"[{"x":12345678901234.56},{"x":0.01}]"#, "sql select sum(x) as s from rows", #"{"s":12345678901234.57}"#),
        (#"[{"x":" 7.5 "},{"x":"20"}]"#, "sql select max(x) as m from rows", #"{"m":20}"#),
        (#"[{"_rowid_":2,"v":1},{"_rowid_":1,"v":2}]"#, "add w = v * 10 | fields v w", "1,10 2,20"),
        (#"[{"d":45741}]"#, "add m = date(d + 2415018.5) | fields m", "2025-03-25"),
    ])
    func gives(rows: String, stages: String, out: String) async {
        let outcome = await VerbBench.run(stages, over: rows)
        #expect((outcome.out, outcome.said) == (out, ""))
    }

    @Test(arguments: [
        (#"[{"a":1}]"#, "add x = 9007199254740993 / 1", "too large"),
        (#"[{"d":45741}]"#, "add m = day(d)", "spreadsheet"),
        (#"[{"items":[{"p":1}]}]"#, "add d = items.p * 2", "`flatten`"),
        (#"[{"items":[{"k":"a"}]}]"#, "sql select 1 from rows where items.k = 'a'", "`flatten`"),
        (#"[{"x":10},{"x":9},{"x":[1]}]"#, "sql select max(x) from rows", "in row 3"),
    ])
    func warns(rows: String, stages: String, words: String) async {
        let said = await VerbBench.run(stages, over: rows).said
        #expect(said.hasPrefix("warning") && said.contains(words), "\(said)")
    }

    @Test(arguments: [
        ("add x = a +", "ends at `+`"), ("add x = distance(1, 2)", "distance(lat, lon, lat, lon)"),
        ("sql select a from rows \0 where a = 2", "one SELECT"),
    ])
    func refuses(stages: String, words: String) async {
        let outcome = await VerbBench.run(stages, over: #"[{"a":1}]"#)
        #expect(outcome.status == 2 && outcome.said.contains(words), "\(outcome.said)")
    }

    /// `+k` is an expression, which SQLite has to sort by itself.
    @Test func groupsAreThoseOfSQLitesOwnSort() async {
        var random = SeededGenerator(seed: 16)
        let kinds = [
            ["1", "-3", "\"1\"", "1.0", "20", "null", "\"\""], ["1", "2.5", "\"2.50\"", "null"],
            [#""b""#, #""\u0062""#, #""B""#, #""\u00e9""#, #""e\u0301""#, #""""#, "null", "7", "true", "[1]"],
        ]
        for _ in 0..<30 {
            let values = random.pick(kinds)
            let pages = (0..<2).map { page in
                "[" + (0..<12).map { #"{"id":\#(page * 12 + $0),"k":\#(random.pick(values))}"# }.joined(separator: ",")
                    + "]"
            }
            let ours = await VerbBench.run(
                "given | sql select group_concat(id) as ids from rows group by k", pages: pages)
            let theirs = await VerbBench.run(
                "given | sql select group_concat(id) as ids from rows group by +k", pages: pages)
            #expect(ours.lines == theirs.lines && !ours.lines.isEmpty, "\(pages)")
        }
    }

    @Test func aColumnWithManyDifferentValuesIsReadRowByRow() async {
        let outcome = await VerbBench.run(
            "range 1 30000 | sql select count(*) as n, sum(v) as s from (select value as v from rows group by value)",
            pages: [])
        #expect(outcome.out == #"{"n":30000,"s":450015000}"#)
    }

    @Test func anEarlierSaveEndsEvenIfTheQueryReadsNoRows() async {
        let folder = Scratch()
        _ = await VerbBench.run(
            "given | save \(folder.path)/a.csv | sql select 1", pages: [#"[{"a":1}]"#, #"[{"a":2}]"#])
        #expect(folder.read("a.csv") == "a\n1\n2\n")
    }

    @Test(arguments: [
        ("$5.00", "max(v) from rows"), ("5%", "v from rows order by 1, v desc"),
        ("$5.00", "v from rows order by 1"), ("$5.00", "substr(v, 1, 2), v from rows order by 2 desc"),
        ("$5.00", "v as price from rows order by Price"),
        ("1,200", "sum(cast(v as real)) from rows"),
        ("1/31/2025", "v from rows where v >= '2025-01-01'"), ("Jan 5, 2025", "min(v) from rows"),
    ])
    func orderingAFigureThatIsTextGetsAWarning(value: String, query: String) async {
        let rows = #"[{"v":"\#(value)"}]"#
        #expect(await VerbBench.run("sql select " + query, over: rows).said.contains("to SQL is text"))
        #expect(await VerbBench.run("sql select v from rows order by replace(v, 'a', 'b')", over: rows).said == "")
        #expect(await VerbBench.run("sql select v, length(v) from rows order by 2", over: rows).said == "")
    }

    @Test func aYearThatHeadsAColumnGetsAWarningUnlessQuoted() async {
        let rows = #"[{"2024":50,"2025":80}]"#
        #expect(await VerbBench.run("add g = 2025 - 2024", over: rows).said.contains(#""2025", in double quotes"#))
        let quoted = await VerbBench.run(#"add g = "2025" - "2024" | fields g"#, over: rows)
        #expect((quoted.out, quoted.said) == ("30", ""))
    }

    @Test(arguments: ["9999-12-31", "0001-01-02"])
    func theDatesThatStandForNeverKeepTheirDay(day: String) async {
        #expect(await VerbBench.run("add d = day(v) | fields d", over: #"[{"v":"\#(day)"}]"#).out == day)
    }

    @Test(arguments: [
        (#"[{"v":"$5"}]"#, "total(v) from rows", "text, not numbers"),
        (#"[{"v":"$5"}]"#, "sum(round(v, 1)) from rows", "text, not numbers"),
        (#"[{"v":"1999"}]"#, "year(v) from rows", "for a year"),
        (#"[{"v":"3.1"},{"v":"3.10"}]"#, "count(distinct v) from rows", "are one number"),
    ])
    func aValueThatSQLReadsOtherwiseGetsAWarning(rows: String, query: String, words: String) async {
        #expect(await VerbBench.run("sql select " + query, over: rows).said.contains(words))
    }

    @Test func anAliasBeforeKeysThatDifferInCaseGetsAWarning() async {
        let script =
            "given | fields x=ID | sql select x as ID from rows | keep b\ngiven | sql select r.id from b join rows r on r.ID = b.ID"
        #expect(await VerbBench.run(script, pages: [#"[{"id":1,"ID":2}]"#]).said.contains("letter case"))
    }

    @Test(arguments: [
        ("t >= 2025-01-31", "subtraction"), ("month(t) = 2025-01", "subtraction"),
        ("strftime('%Y', t) = 2025", "gives text"), ("extract(t, '-(\\d+)') between 1 and 3", "gives text"),
        ("substr(t, 1, 4) in (2024, 2025)", "gives text"), ("t <= '2025-01-31'", "has times"),
        ("t between '2025-01-01' and '2025-01-31'", "has times"), ("t = $today", "has times"),
        ("t like '$today%'", "plain text"),
    ])
    func aTestThatCannotMeanWhatItSaysGetsAWarning(test: String, words: String) async {
        let run = await VerbBench.run("sql select t from rows where " + test, over: #"[{"t":"2025-01-31T09:00:00Z"}]"#)
        #expect(run.said.contains(words))
    }

    @Test(arguments: [
        "t >= '2025-01-31'", "t < '2025-02-01'", "month(t) = '2025-01'", "year(t) = 2025", "2025 - 12 > 0",
        "0 + substr(t, 1, 4) = 2025", "length(substr(t, 1, 4)) = 4", "json_extract('[1]', '$[0]') = 1",
    ])
    func aSoundTestOfATimeGetsNoWarning(test: String) async {
        let run = await VerbBench.run(
            "sql select count(*) from rows where " + test, over: #"[{"t":"2025-01-31T09:00:00Z"}]"#)
        #expect((run.out, run.said) == (#"{"count(*)":1}"#, ""))
    }
}
