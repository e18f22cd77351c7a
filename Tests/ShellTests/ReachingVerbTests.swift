import Support
import Testing

/// The verbs that need a server, a program or several processes.
@Suite struct ReachingVerbTests {
    @Test(arguments: ["jsonl --append", "csv --merge value", "db --append", "db --merge value"])
    func severalProcessesLoseNoRow(ending: String) async throws {
        let world = World()
        let run = try await world.shell(
            """
            for n in 1 2 3 4 5 6; do apish -c "range ${n}00 ${n}49 | save a.\(ending)" >/dev/null & done; wait
            apish -c 'load a.\(ending.prefix { $0 != " " }) | keep all | unique value | count
            use all | count'
            """)
        #expect(run.out == "300\n300\n", "\(run.err)")
    }

    @Test(
        arguments: [
            ("apish -o csv -c 'range 1 2 | through sed s/value/n/'", "n\n1\n2\n", 0),
            ("apish -c 'range 1 2 | through false | count'", "", 1),
            (#"printf 'n\n1\n2\n' | apish -c 'load - | sum n'"#, "3\n", 0),
            (#"printf '{"n":1}\n{"n":4}\n' | apish -c 'load - | sum n'"#, "5\n", 0),
            (
                "apish -c 'range 1 2 | new value s.jsonl | !false'; apish -c 'range 1 3 | new value s.jsonl | count'",
                "3\n", 0
            ),
        ] as [(String, String, Int32)])
    func worksWithOtherPrograms(command: String, out: String, status: Int32) async throws {
        let run = try await World().shell(command)
        #expect((run.out, run.status) == (out, status), "\(run.err)")
    }

    @Test func aSignalStopsAnEndlessQuery() async throws {
        let query = "with recursive a(n) as (select 1 union all select n + 1 from a) select max(n) from a"
        let run = try await World().shell(
            "timeout --preserve-status -k 30 -s INT 2 apish -c 'range 1 1 | sql \(query)'")
        #expect((run.status, run.out) == (130, ""))
    }

    @Test func eachAsKeepsTheRowBesideItsAnswer() async {
        let world = World { request in
            switch request.path {
            case "/1": .json(#"{"a":1}"#)
            case "/2": .json(#"[{"a":2}]"#)
            default: .json(#"{"message":"No such boat"}"#, status: 404)
            }
        }
        let run = await world.script("range 1 3 | each get \(world.server.url)/$.value --as b --keep-going -o jsonl")
        #expect(run.lines.prefix(2) == [#"{"value":1,"b":{"a":1}}"#, #"{"value":2,"b":[{"a":2}]}"#])
        #expect(run.lines.last?.hasPrefix(#"{"value":3,"b":null,"b_error":""#) == true)
        #expect(run.out.contains("No such boat") && run.status == 4)
    }

    @Test func aTotalOverPartOfAListIsAMistake() async {
        let run = await World(.articles(hits: 30)).script("nyt search x | sum _id", "--quiet")
        #expect((run.status, run.out) == (2, ""))
        #expect(await World(.articles()).script("nyt search x | sum _id", "--quiet").err == "")
    }
}
