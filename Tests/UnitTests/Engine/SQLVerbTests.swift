import Rows
import Support
import Testing

@Suite struct SQLVerbTests {
    /// The first two are one `Double`, and so are the last two, which are too long for SQLite.
    private static let longIDs = [
        "9007199254740992", "9007199254740993", "123456789012345678901234567890", "123456789012345678901234567891",
    ]
    private static let longRows = "[" + longIDs.map { #"{"id":\#($0)}"# }.joined(separator: ",") + "]"

    @Test(arguments: [
        ("7 / 2", "3.5"), ("6 / 2", "3"), ("-7/2", "-3.5"), ("12 / 2 / 4", "1.5"), ("2 * 7 / 2", "7"), ("7 % 2", "1"),
        ("1 / 0", "null"), ("0.1 + 0.2", "0.3"), ("'a/b' || '|'", #""a/b|""#), ("day(0)", #""1970-01-01""#),
        ("week('2025-01-05')", #""2024-12-30""#), ("week('2025-01-06')", #""2025-01-06""#),
        ("month('Wed, 08 Jan 2025 09:00:00 GMT')", #""2025-01""#), ("year('2025-01-08') = 2025", "1"),
        ("day('')", "null"),
        ("days('2025-01-01', '2025-01-02T12:00:00Z')", "1.5"), ("round(distance(0, 0, 0, 1))", "111195"),
        (#"extract('a12', '(\d+)')"#, #""12""#), ("'abc' regexp '^a'", "1"), ("split('a,,b', ',')", #"["a","","b"]"#),
    ])
    func computes(expression: String, json: String) async {
        let outcome = await VerbBench.run("add x = \(expression) | to jsonl", over: #"[{"a":0}]"#)
        #expect((outcome.out, outcome.said) == (#"{"a":0,"x":\#(json)}"#, ""))
    }

    @Test(arguments: [
        (#"sql select owner.name from rows where "owner.name" = 'Bo'"#, #"{"owner.name":"Bo"}"#),
        ("sql select id from rows where len > 9", #"{"id":2} {"id":5}"#),
        ("sql select crew, owner from rows limit 1", #"{"crew":["a","b"],"owner":{"name":"Ann"}}"#),
        ("take 2 | sql select value from rows, json_each(crew)", #"{"value":"a"} {"value":"b"}"#),
        (#"sql "select median(len) as m from rows""#, #"{"m":8.75}"#),
        ("keep k | take 1 | sql select count(*) as n from rows join k using (kind)", #"{"n":3}"#),
        ("take 0 | sql select sum(anything) as n from rows", #"{"n":null}"#),
        ("take 2 | add len = len * 2 | fields id len", #"{"id":1,"len":15} {"id":2,"len":24}"#),
        ("take 2 | add all_ids = sum(id) over () | fields all_ids", #"{"all_ids":3} {"all_ids":3}"#),
    ])
    func queries(stages: String, out: String) async {
        let outcome = await VerbBench.run(stages + " | to jsonl", over: boats)
        #expect((outcome.out, outcome.said) == (out, ""))
    }

    @Test(arguments: longIDs) func aLongIntegerEqualsOnlyItself(id: String) async {
        for script in [
            "given | sql select id from rows where id = \(id)",
            "given | let n = \(id) | sql select id from rows where id = $n",
        ] {
            #expect(await VerbBench.run(script + " | to jsonl", pages: [Self.longRows]).lines == [#"{"id":\#(id)}"#])
        }
    }

    @Test func longIntegersKeepTheirOrderAndStayNumbers() async {
        #expect(
            await VerbBench.run("sql select id from rows order by id desc | fields id", over: Self.longRows).lines
                == Self.longIDs.reversed())
        let ends = await VerbBench.run("sql select min(id) a, max(id) z from rows | to jsonl", over: Self.longRows)
        #expect((ends.out, ends.said) == (#"{"a":\#(Self.longIDs[0]),"z":\#(Self.longIDs[3])}"#, ""))
    }

    @Test(arguments: [
        ("add n = id + 1", "9007199254740994"), ("sql select sum(id) n from rows", "9007199254740993"),
        ("add n = id / 2", "!inexact"),
    ])
    func arithmeticOnALongIntegerIsExactOrAMistake(stage: String, answer: String) async {
        #expect(await VerbBench.run(stage + " | fields n", over: #"[{"id":9007199254740993}]"#).answer == answer)
    }

    @Test func textThatSpellsNumbersIsNumericUnlessItHasALeadingZero() async {
        let rows = #"[{"zip":"007","n":"9"},{"zip":"10","n":"10"},{"zip":"7","n":""}]"#
        #expect(
            await VerbBench.run("sql select * from rows order by n desc | to jsonl", over: rows).lines == [
                #"{"zip":"10","n":10}"#, #"{"zip":"007","n":9}"#, #"{"zip":"7","n":null}"#,
            ])
        #expect(await VerbBench.run("sql select zip from rows where zip = 7 | fields zip", over: rows).out == "7")
        #expect(
            await VerbBench.run("sql select zip from rows where zip > 8", over: rows).answer == #"{"zip":"10"}"#)
    }

    @Test func booleansComeBackAsBooleans() async {
        let rows = #"[{"on":true,"id":1},{"on":false,"id":2}]"#
        #expect(
            await VerbBench.run(#"sql select * from rows where "on" | to jsonl"#, over: rows).out
                == #"{"on":true,"id":1}"#)
    }

    @Test func aVariableIsBoundAndNeverPasted() async {
        let stages = #"let k = "x' or '1' = '1" | sql select count(*) n, $k k from rows where kind = $k | fields n k"#
        #expect(await VerbBench.run(stages, over: boats).out == "0,x' or '1' = '1")
    }

    @Test(arguments: [
        ("sql select knid from rows", "Did you mean `kind`"), (#"sql select "knid" from rows"#, "Did you mean `kind`"),
        (#"sql select id from rows where kind = "sail""#, "single quotes"), ("add x = lne + 1", "Did you mean `len`"),
        ("sql select id from rowz", "Did you mean `rows`"), ("sql select sum(kind) from rows", "`sail`"),
        ("add d = day(kind)", "not a date"), ("add x = sum(len)", "over ()"), ("sql select ?", "$NAME"),
        ("add d = distance(91, 0, 0, 0)", "`91`"), ("sql select from", "syntax error"),
    ])
    func namesAMistake(stage: String, words: String) async {
        let outcome = await VerbBench.run(stage, over: boats)
        #expect((outcome.status, outcome.lines) == (2, []))
        #expect(outcome.said.contains(words))
    }

    @Test(arguments: [
        "attach 'FILE' as other", "vacuum into 'FILE'", "select 1; attach 'FILE' as other",
        "select writefile('FILE', 'a')",
        "select load_extension('FILE')", "select * from pragma_database_list", "with a as (select 1) delete from rows",
    ])
    func aQueryTouchesNoFileAndChangesNothing(query: String) async {
        let folder = Scratch()
        let outcome = await VerbBench.run("sql " + query.replacing("FILE", with: folder.path + "/a.db"), over: boats)
        #expect((outcome.status, outcome.lines, folder.files) == (2, [], []))
    }

    @Test func theLargestValueKeepsItsDigits() async {
        let rows = #"[{"ts":"1700000000.123456"},{"ts":"1700000000.000001"}]"#
        #expect(await VerbBench.run("sql select max(ts) m from rows | fields m", over: rows).out == "1700000000.123456")
    }
}
