import Testing

@Suite struct CombineVerbTests {
    @Test(arguments: [
        ("join k on id=len | fields id k.id", "3,4"), ("join k on len=id | fields id k.id", "4,3"),
        ("join k on owner.name | fields id k.id", "1,1 1,5 2,2 5,1 5,5"),
        ("join k on owner.name --left | fields id k.id", "1,1 1,5 2,2 3, 4, 5,1 5,5"),
        ("take 1 | append k k | fields id", "1 1 2 3 4 5 1 2 3 4 5"), ("take 0 | join k on id", ""),
    ])
    func combines(stages: String, out: String) async {
        let outcome = await VerbBench.run("keep k | " + stages, over: boats)
        #expect((outcome.status, outcome.out) == (0, out))
    }

    @Test func aNumberMatchesItsTextAndAnEmptyKeyNothing() async {
        let outcome = await VerbBench.run(
            "keep k | join k on a=b --left | fields k", over: #"[{"a":7,"b":""},{"a":"","b":"7"}]"#)
        #expect(outcome.lines == [#"{"a":"","b":"7"}"#, ""])
    }

    @Test(arguments: [
        ("join kk on id", "Did you mean `k`"), ("join k on nope", "no row has `nope`"),
        ("join k on id=nope", "no row has `nope`"), ("append nope", "kept as `nope`"),
    ])
    func namesAMistake(stages: String, words: String) async {
        let outcome = await VerbBench.run("keep k | " + stages, over: boats)
        #expect(outcome.status == 2 && outcome.said.contains(words))
    }

    @Test func replacingAFieldGetsOneWarning() async {
        let outcome = await VerbBench.run("given | keep kind\ngiven | join kind on id", pages: [boats, boats])
        #expect(outcome.said.ranges(of: "warning: the kept rows replace each row's own `kind`").count == 1)
    }
}
