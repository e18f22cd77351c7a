import JSON
import Support
import Testing

/// Values keep their meaning between the rows and SQL.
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

        (#"[{"ok":true}]"#, "sql select ok from rows union all select count(*) from rows", #"{"ok":true} {"ok":1}"#),
        (
            #"[{"b":true},{"b":"maybe"},{"b":"true"}]"#, "sql select b from rows",
            #"{"b":true} {"b":"maybe"} {"b":"true"}"#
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
        (#"[{"a":1}]"#, "add x = 9007199254740993 / 1 | fields x", "9007199254740993"),
        (#"[{"d":45741}]"#, "add m = day(d)", "!otherKind"),
        (#"[{"items":[{"p":1}]}]"#, "add d = items.p * 2", "!otherKind"),
        (#"[{"items":[{"k":"a"},{"k":"b"}]}]"#, "sql select count(*) n from rows where items.k = 'a'", #"{"n":1}"#),
        (#"[{"x":10},{"x":9},{"x":[1]}]"#, "sql select max(x) from rows", "!otherKind"),
        (#"[{"v":"1999"}]"#, "sql select year(v) from rows", "!otherKind"),
        (#"[{"v":"3.1"},{"v":"3.10"}]"#, "sql select count(distinct v) n from rows", #"{"n":2}"#),
        (
            #"[{"v":"$5.00"},{"v":"$10.00"}]"#, "sql select max(v) a, total(v) b, sum(round(v, 1)) c from rows",
            #"{"a":10,"b":15,"c":15}"#
        ),
        (#"[{"v":"10%"},{"v":"5%"}]"#, "sql select v as share from rows order by Share | fields share", "5% 10%"),
        (#"[{"v":"10%"},{"v":"5%"}]"#, "sql select 1, v from rows order by 2 | fields v", "5% 10%"),
        (#"[{"v":"1,200"},{"v":"1,200.5"}]"#, "sql select sum(cast(v as real)) n from rows", #"{"n":2400.5}"#),
        (
            #"[{"v":"1/31/2025"},{"v":"12/1/2024"}]"#, "sql select v from rows where v >= '2025-01-01' | fields v",
            "1/31/2025"
        ),
        (#"[{"v":"Jan 5, 2025"},{"v":"Feb 1, 2025"}]"#, "sql select min(v) v from rows | fields v", "Jan 5, 2025"),
        (#"[{"2024":50,"2025":80}]"#, "add g = 2025 - 2024", "!numberNamesColumn"),
        (#"[{"2024":50,"2025":80}]"#, #"add g = "2025" - "2024" | fields g"#, "30"),
    ])
    func theAnswerIsRightOrAMistake(rows: String, stages: String, answer: String) async {
        #expect(await VerbBench.run(stages, over: rows).answer == answer)
    }

    @Test(arguments: [
        ("add x = a +", "ends at `+`"), ("add x = distance(1, 2)", "distance()"),
        ("sql select a from rows; select 2", "one SELECT"),
    ])
    func refuses(stages: String, words: String) async {
        let outcome = await VerbBench.run(stages, over: #"[{"a":1}]"#)
        #expect(outcome.status == 2 && outcome.said.contains(words), "\(outcome.said)")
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

    @Test(arguments: ["9999-12-31", "0001-01-02"])
    func theDatesThatStandForNeverKeepTheirDay(day: String) async {
        #expect(await VerbBench.run("add d = day(v) | fields d", over: #"[{"v":"\#(day)"}]"#).out == day)
    }

    @Test func anAliasTellsKeysApartThatDifferInCase() async {
        let script =
            "given | fields x=ID | sql select x as ID from rows | keep b\ngiven | sql select r.id from b join rows r on r.ID = b.ID"
        #expect(await VerbBench.run(script, pages: [#"[{"id":1,"ID":2}]"#]).lines.last == #"{"id":1}"#)
    }

    @Test func aDateWithoutQuotesIsNoSubtraction() async {
        let run = await VerbBench.run("sql select t from rows where t >= 2025-01-31", over: #"[{"t":"2025-01-31"}]"#)
        #expect(run.status == 2 && run.lines.isEmpty)
    }

    @Test(arguments: [
        "strftime('%Y', t) = 2025", "substr(t, 1, 4) in (2024, 2025)", "t >= '2025-01-31'", "t <  '2025-02-01'",
        "month(t) = '2025-01'", "year(t) = 2025", "2025 - 12 > 0",
        "0 + substr(t, 1, 4) = 2025", "length(substr(t, 1, 4)) = 4", "json_extract('[1]', '$[0]') = 1",
    ])
    func aTimeMeets(test: String) async {
        let run = await VerbBench.run(
            "sql select count(*) from rows where " + test, over: #"[{"t":"2025-01-31T09:00:00Z"}]"#)
        #expect((run.out, run.said) == (#"{"count(*)":1}"#, ""))
    }
}
