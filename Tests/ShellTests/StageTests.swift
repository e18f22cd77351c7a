import Foundation
import Support
import Testing

/// What stages do to the world: requests, files and programs.
@Suite struct StageTests {
    /// Pages of two rows, linked to each other.
    private static func linked(pages: Int) -> World {
        World { request in
            let number = request.query["p"].flatMap { Int($0) } ?? 0
            let link = number + 1 < pages ? "</x?p=\(number + 1)>; rel=next" : ""
            return .json(#"[{"id":\#(number * 2)},{"id":\#(number * 2 + 1)}]"#, headers: ["Link": link])
        }
    }

    @Test func takeStopsTheFetchingButNotASave() async {
        let world = Self.linked(pages: 9)
        #expect(await world.cells("get \(world.server.url) --all | take 3").lines == ["0", "1", "2"])
        #expect(world.requests.count == 2)
        _ = await world.script("get \(world.server.url) --all | save ~/all.jsonl | take 1")
        #expect(world.home.read("all.jsonl")?.count { $0 == "\n" } == 18)
    }

    @Test func takeStopsEachFromReadingButNotFromWriting() async throws {
        let world = World(.user)
        try world.install(command: "put: /x/{id}\nparameters: {id: {positional: true}}")
        try world.home.write("in.json", "\(Array(1...40))")
        _ = await world.script("load ~/in.json | each github user $.value --jobs 2 | take 1")
        #expect(world.requests.count <= 2)
        _ = await world.script("load ~/in.json | each lib c $.value | take 1")
        #expect(world.requests.count { $0.method == "PUT" } == 40)
    }

    @Test func textGoesToAProgramOrAFileOrIsPrinted() async {
        let world = World(.json(#"[{"id":1}]"#))
        let get = "get \(world.server.url)"
        let run = await world.script(
            "echo hi | !cat\n\(get) | to csv | !cat\n\(get) -o csv | !cat\necho '# A' | save ~/r.md")
        #expect(
            run.programs.map { String(decoding: $0.input ?? [], as: UTF8.self).prefix(5) } == [
                "hi\n", "id\n1\n", "[\n  {",
            ])
        #expect(run.err.contains("to csv") && world.home.read("r.md") == "# A\n")
        let aside = await world.script("\(get) | echo hi | fields id -o jsonl")
        #expect((aside.out, aside.err) == ("{\"id\":1}\n", "hi\n"))
    }

    @Test(arguments: [
        "set print-url false\nlib c", "lib c --print-url=false", "set print-url false\n!touch a",
        "lib c --print-url=false | save ~/a.json",
    ])
    func aDryRunCannotBeLifted(script: String) async throws {
        let world = World()
        try world.install(command: "put: /x")
        let run = await world.script(script, "--print-url")
        #expect(world.requests.isEmpty && run.programs.isEmpty && world.home.read("a.json") == nil)
        #expect(run.err.contains("stays one"))
    }

    @Test func eachSendsStandardInputEveryTime() async throws {
        let world = World(.json("{}"))
        try world.install(command: "put: /x/{id}\nbody: text/plain\nparameters: {id: {positional: true}}")
        try world.home.write("in.json", "[1,2]")
        _ = await world.run(
            ["-c", "load ~/in.json | each lib c $.value --body -"], console: FakeConsole(input: ["hello"]))
        #expect(world.requests.map(\.body) == ["hello", "hello"])
    }

    @Test func nextUsesTheKeyOfNow() async throws {
        let world = Self.linked(pages: 3)
        try world.install(command: "get: /x\npaging: {style: link}", top: "auth: {in: bearer, required: false}")
        _ = await world.run(
            ["-c", "auth set lib\nlib c\nauth remove lib\nnext"], console: FakeConsole(input: ["first-key"]))
        #expect(world.requests.map { $0.headers["Authorization"] } == ["Bearer first-key", nil])
    }

    @Test(arguments: ["INT", "TERM"]) func aSignalLeavesTheOldFileAndNoOther(signal: String) async throws {
        let world = World { $0.path == "/" ? .json("[1]", headers: ["Link": "</slow>; rel=next"]) : .stall }
        try world.home.write("out/x.jsonl", "old")
        let run = try await world.shell(
            "timeout --preserve-status -s \(signal) 2 apish -c 'get \(world.server.url) --all | save out/x.jsonl' >/dev/null; echo $?; ls -A out"
        )
        #expect((run.out, world.home.read("out/x.jsonl")) == ("130\nx.jsonl\n", "old"))
    }

    @Test func linesThatALostReaderKeptFromRunningAreNamed() async throws {
        let world = World(.json("\(Array(0..<40_000))"))
        let run = try await world.shell("apish -c 'get \(world.server.url) -o jsonl\nsave a.csv' | head -1")
        #expect(run.err.contains("from 2 on did not run"))
    }
}
