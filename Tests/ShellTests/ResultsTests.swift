import Foundation
import Support
import Synchronization
import Testing

@Suite struct ResultsTests {
    private static let people = """
        [{"name":"Ann","age":9,"tags":[{"v":"x"},{"v":"y"}],"born":"2024-03-01T23:00:00-05:00","id":9007199254740993},
         {"name":"bob","age":"10","tags":[],"born":"2024-03-02T01:00:00+0000","id":9007199254740992},
         {"name":"Cy","age":"","tags":[{"v":"y"}],"born":"2024-03-05","us":"04/03/2024"},
         {"name":"Di Do","age":100,"born":null}]
        """

    @Test(arguments: [
        ("where age < 50", "Ann,bob"), ("where age<=１０", "Ann,bob"), ("where age = 1e1", "bob"),
        ("where age = ''", "Cy"),
        ("where name~\"i d\"", "Di Do"), ("where tags.v = y", "Ann,Cy"), ("where tags.v != y", "bob,Di Do"),
        ("where tags[0].v=y", "Cy"),
        ("where born = 2024-03-02", "Ann,bob"), ("where born > 20240302", "Cy"), ("where born >= -30d", "Cy"),
        ("where born < 2024-03-02T02:00:00Z", "bob"), ("where id = 9007199254740993", "Ann"),
        ("sort id", "bob,Ann,Cy,Di Do"),
        ("sort age desc", "Di Do,bob,Ann,Cy"), ("sort born", "bob,Ann,Cy,Di Do"),
        ("sort name desc | take 3", "Di Do,Cy,bob"),
    ])
    func shapes(stages: String, names: String) async {
        let world = World(.json(Self.people))
        #expect(
            await world.cells("get \(world.server.url) | \(stages) | fields name").lines.joined(separator: ",") == names
        )
    }

    @Test func aDateWithItsYearLastIsNotGuessed() async {
        let world = World(.json(Self.people))
        let run = await world.script("get \(world.server.url) | where us > 2024-01-01")
        #expect(run.status == 2)
        #expect(run.err.contains("--dates"))
    }

    @Test func numbersAsPeopleTypeThemCompareOrAreNamed() async throws {
        let world = World()
        try world.home.write("in.csv", "a;b\n 20 ;1,5\n３０;2\n4;3\n")
        #expect(await world.script("load ~/in.csv | where a > 10 | count").out == "2\n")
        #expect(await world.script("load ~/in.csv | sum b").out == "6.5\n")
    }

    @Test func aValueOfAnotherKindIsNamed() async {
        let world = World(.json(Self.people))
        let slip = await world.script("get \(world.server.url) | where born >= June")
        #expect(slip.status == 2 && slip.out.isEmpty)
        let text = await world.script("get \(world.server.url) | where name > 5")
        #expect(text.status == 2 && text.err.contains("`Ann`"))
        #expect(await !world.script("get \(world.server.url) | where born >= 2030-01-01").err.contains("warning"))
    }

    @Test func aDayCanStandOnEitherSideOfAnAssertion() async {
        #expect(await World().script("assert 2024-03-02 = 2024-03-02T10:00:00Z").status == 0)
        #expect(await World().script("assert 2024-03-02 < 2024-03-02T10:00:00Z").status == 1)
    }

    @Test func aPathInsideADeclaredObjectThatNoRowHasIsValid() async {
        let world = World(.json(#"[{"number":1}]"#))
        #expect(await world.script("github issues a/b | where pull_request.url = ''").status == 0)
    }

    @Test func anExpansionStaysInItsPartOfAnAddress() async {
        let world = World()
        func address(_ value: String) async -> String {
            await world.script(
                "get $base/r/$v?q=$v&f[x]=a%20b --print-url", "--var", "base=https://a.example", "--var", "v=" + value
            ).out
        }
        #expect(await address("a/C#&+") == "https://a.example/r/a/C%23%26%2B?q=a%2FC%23%26%2B&f%5Bx%5D=a%20b\n")
        for bad in ["", "../x"] { #expect(await address(bad) == "") }
    }

    @Test func aScriptSurvivesAQuietDay() async {
        let world = World(.articles(count: 0, hits: 0))
        let run = await world.script("nyt search x --all | where word_count > 5 | fields headline.main -o csv")
        #expect((run.status, run.out) == (0, "headline.main\n"))
        #expect(run.err.contains("q=x&page=0&api-key=$NYT_API_KEY"))
    }

    @Test func eachKeepsTheOrderOfRowsAndRunsSeveralAtOnce() async {
        // The first row's answer waits for the last row's request, so they can only finish side by side.
        let lastAsked = DispatchSemaphore(value: 0)
        let world = World { request in
            if request.path == "/users/3" { lastAsked.signal() }
            if request.path == "/users/1", lastAsked.wait(timeout: .now() + 30) == .timedOut {
                return .json("", status: 400)
            }
            return .json(request.path == "/" ? "[1,2,3]" : #"{"login":"\#(request.path)"}"#)
        }
        #expect(
            await world.cells("get \(world.server.url) | each github user $.value | fields login").lines == [
                "/users/1", "/users/2", "/users/3",
            ])
    }

    @Test func eachStopsOrPassesOverAFailedRow() async {
        let world = World {
            $0.path == "/"
                ? .json(#"["a","gone","","c"]"#) : $0.path == "/users/gone" ? .json("{}", status: 404) : .user
        }
        let line = "get \(world.server.url) | each github user $.value | count"
        let stopped = await world.script(line)
        #expect((stopped.status, stopped.out, world.requests.count) == (2, "", 1))
        let run = await world.script(line + " --keep-going\necho after")
        #expect((run.status, run.out) == (4, "2\nafter\n"))
        #expect(run.err.contains("row 2:") && run.err.contains("row 3:"))
    }

    @Test func backIsBounded() async throws {
        let typist = try World(.articles()).prompt()
        await typist.type("nyt search x")
        for _ in 0..<30 { await typist.type("take 5") }
        for _ in 0..<20 { #expect(await !typist.type("back").err.contains("error")) }
        #expect(await typist.type("back").err.contains("no earlier results"))
    }

    @Test func aDryRunOfOneLineKeepsTheResults() async throws {
        let typist = try World(.articles()).prompt()
        await typist.type("nyt search x", "github user a --print-url | fields login")
        #expect(await typist.type("count").out == "10\n")
    }

    @Test func serverTextIsInert() async throws {
        let world = World(.json(#"[{"t\u001b":"a\u001b[2J\u0007\u009b\u202eb","url":"file:///etc/passwd"}]"#))
        let run = try await world.prompt().type(
            "get \(world.server.url)", "show 1", "fields", "show -o csv", "echo ${1}", "open 1")
        #expect(!run.out.unicodeScalars.contains { "\u{1B}\u{7}\u{9B}\u{202E}".unicodeScalars.contains($0) })
        #expect(run.programs.isEmpty)
    }

    @Test func opensPagesAndDraws() async throws {
        let world = World()
        world.environment["PAGER"] = "pager"
        let typist = try world.prompt(["--demo"], height: 8)
        #expect(await typist.type("nyt search congress").programs.map(\.command) == ["pager"])
        #expect(
            await typist.type("open 2-3", "image 1").programs.flatMap(\.arguments).map { String($0.suffix(5)) } == [
                "ews/2", "ews/3", "e.png",
            ])
        world.environment["TERM_PROGRAM"] = "WezTerm"
        let drawn = try await world.prompt(["--demo"]).type("github user mira-example", "image")
        #expect(
            drawn.out.contains("\u{1B}]1337;File=inline=1")
                && drawn.out.contains("\u{1B}]8;;https://example.com/mira-example"))
    }

    @Test func colourFollowsTheTerminalAndNO_COLOR() async throws {
        let world = World(.articles())
        #expect(try await !world.prompt().type("nyt search x").out.contains("\u{1B}["))
        #expect(await world.script("nyt search x", "--color", "always").out.contains("\u{1B}[1m"))
        world.environment["NO_COLOR"] = nil
        #expect(try await world.prompt().type("nyt search x").out.contains("\u{1B}[1m"))
        #expect(await !world.script("nyt search x").out.contains("\u{1B}["))
    }

    @Test func aTranscriptRunsAgainAndHoldsNoKeyOrWrite() async throws {
        let world = World { $0.path.hasPrefix("/svc") ? .articles() : .user }
        world.environment["MAILCHIMP_API_KEY"] = "abcdef-us1"
        let run = try await world.prompt(["--var", "topic=a b"], answers: ["y"]).type(
            "github user a --header 'Authorization: Bearer hunter2'", "fields login", "mailchimp set-content c html=x",
            "nyt search $topic",
            "fields nope", "echo $3.headline.main", "transcript ~/t.txt")
        #expect(run.err.contains("3 of them as comments"))
        #expect(world.home.read("t.txt")?.contains("hunter2") == false)
        #expect(FileManager.default.isExecutableFile(atPath: world.home.path + "/t.txt"))
        let again = await world.script("source ~/t.txt")
        #expect((again.status, again.lines.last) == (0, "h2"))
        #expect(world.requests.count { $0.method == "PUT" } == 1)
    }

    @Test func aScriptCannotSourceItself() async throws {
        let world = World()
        try world.home.write("loop.txt", "source ~/loop.txt")
        #expect(await world.script("source ~/loop.txt").status == 2)
    }

    @Test func aSpreadsheetsHeaderMatchesInAnyCase() async throws {
        let world = World()
        try world.home.write("in.CSV", "\u{FEFF}Login;Zip\r\nzoë;01234\r\n")
        #expect(await world.cells("load ~/in.CSV | where login = zoë | fields zip").lines == ["01234"])
    }
}
