import Support
import Testing

@Suite struct ExploringTests {
    private let world = World(
        .json(
            #"[{"name":"a","n":3,"k":"Go","o":{"x":1,"y":"Oslo"}},{"name":"tide","n":1,"k":null,"o":{"x":1,"y":"Hull"}},{"name":"c","n":2,"k":"Go","o":{"x":2,"y":"Oslo"}}]"#
        ))

    private func cells(_ stages: String) async -> [String] {
        await world.cells("get \(world.server.url) | " + stages).lines
    }

    @Test(arguments: [
        ("limit 2", "take 2"), ("head -n 2", "take 2"), ("order by k, n desc;", "sort k n desc"),
        ("where k is not null && n > 2", "where k != null and n > 2"),
        ("where name like '%id%' || n = 2", "where name ~ 'id' or n = 2"), ("select name, n", "fields name n"),
        ("map(select(.n == 1)) | .name", "where n == 1 | fields name"),
        ("df.k.value_counts()", "count by k"), ("where k != NULL", "where k != null"), ("2", "show 2"),
        ("select n from rows limit 1", "sql select n from rows limit 1"),
        ("where name = 'a && b;'", nil), ("echo limit 3;", nil), ("limit 1 | each delete http://a.example", nil),
        ("drop_duplicates", nil),
    ])
    func thePromptCorrectsWhatIsPlain(typed: String, spelling: String?) async throws {
        #expect(try await world.prompt().shell.corrected(typed) == spelling ?? typed)
    }

    @Test(arguments: ["where k != NULL", "where name ~ '%id%'", "where name = a;", "get URL n==1", "limit 2"])
    func aScriptStaysStrict(line: String) async {
        #expect(
            await world.script("range 1 1\n" + line.replacing("URL", with: world.server.url)).status == 2
                && world.requests.isEmpty)
    }

    @Test(arguments: [
        ("grep OSLO go | fields name", ["a", "c"]), ("fields name n | fields -n +o.y | take 1", ["a\tOslo"]),
        ("fields o.* | last 1", ["2\tOslo"]),
        ("fields ~ o.y", ["o.y\tstring\tOslo\t3\t2"]), ("diff 1 3 | where path ~ o.", ["o.x\t1\t2"]),
        ("show 2 o", ["1\tHull"]), ("take 2\n# on\n  | sum n", ["4"]),
    ])
    func looks(stages: String, lines: [String]) async { #expect(await cells(stages) == lines) }

    @Test func aHistogramCountsEachNumberOnce() async {
        let lines = await world.script("range 0 99 | chart value").lines
        #expect(lines.count == 10 && lines[3].split(separator: " ").prefix(4) == ["30", "to", "<40", "10"])
    }

    @Test func manyDatesMakeALine() async {
        let lines = await world.script(
            "range 2024-01-01 2024-03-01 | add n = days('2024-01-01', value) | chart value n"
        ).lines
        #expect(
            lines[0].contains("60") && lines[0].hasSuffix("●") && lines[13].contains("┤●")
                && lines[15].hasSuffix("2024-03-01"))
    }

    @Test func aFilterThatFindsNothingKeepsTheRows() async throws {
        let typist = try world.prompt()
        #expect(await typist.type("get \(world.server.url)", "where k = go").err.contains("Go, null"))
        #expect(await typist.type("count").out == "3\n")
    }

    @Test func namedColumnsGoOnInAnotherBlock() async throws {
        let names = (0..<30).map { "heading_\($0)" }
        let path = try world.home.write(
            "a.csv", names.joined(separator: ",") + "\n" + names.map { "value-of-" + $0 }.joined(separator: ","))
        let shown = try await world.prompt().type("load \(path) | fields " + names.joined(separator: " ")).out
        #expect(names.allSatisfy { shown.contains(try! Regex($0 + "\\b")) })
    }
}
