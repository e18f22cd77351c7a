import Testing

/// Made-up rows with the usual flaws: a number as a string, nulls, missing keys, and text among arrays.
let boats = """
    [{"id":1,"kind":"sail","len":7.5,"crew":["a","b"],"at":"2025-01-31T23:00:00Z","owner":{"name":"Ann"}},
     {"id":2,"kind":"motor","len":"12","crew":[],"at":"2025-02-01","owner":{"name":"Bo"}},
     {"id":3,"kind":"sail","len":null,"crew":"c","at":"2024-12-30"},
     {"id":4,"kind":"row","len":3,"crew":null,"at":""},
     {"id":5,"kind":"sail","len":10,"crew":["a"],"at":"2025-01-06","owner":{"name":"Ann"}}]
    """

@Suite struct ShapeVerbTests {
    @Test(arguments: [
        ("kind == row", "4"), ("kind !~ AI", "2 4"), ("kind matches ^.o", "2 4"), ("id in 1,3", "1 3"),
        ("id not in 1,3", "2 4 5"), ("len = null", "3"), ("owner.name = null", "3 4"), ("owner.name != null", "1 2 5"),
        ("len = 'null'", ""), ("len > $.id", "1 2 5"), ("at = 2025-01", "1 5"), ("at > 2025-01", "2"),
        ("kind = sail and len > 8", "5"), ("id = 2 or kind = sail and len > 8", "2 5"),
        ("kind = sail and len > 8 or id = 2", "2 5"),
    ])
    func whereKeepsTheRowsThatPass(test: String, ids: String) async {
        let outcome = await VerbBench.run("where \(test) | fields id", over: boats)
        #expect((outcome.status, outcome.out) == (0, ids))
    }

    @Test(arguments: [("in", "1 3 5"), ("not in", "2 4")]) func whereLooksInAKeptColumn(mark: String, ids: String) async
    {
        let script = "given | take 1 | keep first | given | where kind \(mark) $first.kind | fields id"
        #expect(await VerbBench.run(script, pages: [boats]).out == ids)
    }

    @Test(arguments: [
        ("sort kind desc id desc | fields id", "5 3 1 4 2"), ("sort kind len desc | fields id", "2 4 5 1 3"),
        ("unique kind owner.name | fields id", "1 2 3 4"), ("skip 3 | fields id", "4 5"), ("skip 9 | fields id", ""),
        ("last 2 | fields id", "4 5"), ("last 9 | fields id", "1 2 3 4 5"), ("last 0 | fields id", ""),
        ("flatten crew | fields id crew", "1,a 1,b 3,c 5,a"),
        ("fields who=owner.name id | where who = Bo | to jsonl", #"{"who":"Bo","id":2}"#),
        ("count by kind owner.name | to csv", "kind,owner.name,count sail,Ann,2 motor,Bo,1 sail,,1 row,,1"),
        ("assert id > 0 | fields id", "1 2 3 4 5"), (##"take 2 | each echo "#$.id $.kind""##, "#1 sail #2 motor"),
    ])
    func shapes(stages: String, out: String) async {
        let outcome = await VerbBench.run(stages, over: boats)
        #expect((outcome.status, outcome.out) == (0, out))
    }

    @Test(arguments: [
        ("skip 3", "4 5"), ("last 3", "3 4 5"), ("skip 1 | take 2", "2 3"), ("sort id desc", "5 4 3 2 1"),
    ])
    func pagesMakeNoDifference(stages: String, ids: String) async {
        let pages = [#"[{"id":1},{"id":2}]"#, "[]", #"[{"id":3},{"id":4}]"#, #"[{"id":5}]"#]
        #expect(await VerbBench.run("given | \(stages) | fields id", pages: pages).out == ids)
    }

    @Test func aFlattenedElementTakesItsArraysPlace() async {
        let outcome = await VerbBench.run("flatten a.b", over: #"[{"a":{"b":[{"n":1},{"n":2}],"c":3},"z":0}]"#)
        #expect(outcome.lines == [#"{"a":{"b":{"n":1},"c":3},"z":0}"#, #"{"a":{"b":{"n":2},"c":3},"z":0}"#])
    }

    @Test func aKeySpeltLikeARenamingComesFirst() async {
        #expect(await VerbBench.run("fields a=b", over: #"[{"a=b":1,"b":2}]"#).out == "1")
    }

    @Test func assertNamesTheFirstRowThatFails() async {
        let outcome = await VerbBench.run("assert id < 3", over: boats)
        #expect(outcome.status == 1 && outcome.said.hasPrefix("row 3: "))
    }

    @Test(arguments: [
        ("-1 1", "-1 0 1"), ("3 3", "3"), ("3 1", ""), ("2024-02-28 2024-03-01", "2024-02-28 2024-02-29 2024-03-01"),
        ("9223372036854775806 9223372036854775807", "9223372036854775806 9223372036854775807"),
        ("1 9000000 | take 2", "1 2"),
    ])
    func rangeIncludesBothEnds(words: String, values: String) async {
        let outcome = await VerbBench.run("range \(words) | fields value", pages: [])
        #expect((outcome.status, outcome.out) == (0, values))
    }

    @Test(arguments: [
        ("where id = 1 and", "needs a comparison"), ("where kind matches '('", "no regular expression"),
        ("where id = 1 or knid = a", "`kind`"), ("assert knid = sail", "could never vary"), ("skip -1", "`-1`"),
        ("last x", "`x`"), ("flatten nope", "no row has `nope`"), ("fields who=owner.nmae", "`owner.name`"),
        ("sort kind lne", "`len`"), ("each echo $.nope", "no row has `nope`"), ("range 1 2024-03-01", "two days"),
    ])
    func namesAMistake(stages: String, words: String) async {
        let outcome = await VerbBench.run(stages, over: boats)
        #expect((outcome.status, outcome.lines) == (2, []))
        #expect(outcome.said.contains(words))
    }
}
