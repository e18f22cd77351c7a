import Foundation
import Support
import Testing

/// What only the built program can show: signals, pipes, the terminal and other processes.
@Suite struct ProcessTests {
    @Test func thePromptEditsCompletesAndRemembers() async throws {
        let world = World(.articles())
        world.environment["LC_ALL"] = "C"
        let (shown, status) = try await blocking {
            let first = try world.terminal()
            let second = try world.terminal()
            try first.type("half a line", awaiting: "half a line")
            try first.type("\u{3}", thenPrompt: true)
            try first.type("ny\tsea\t寿司 sor\tnew\t\n", awaiting: "h9")
            try second.type("echo from the second \\\n", awaiting: "...", thenPrompt: false)
            try second.type("shell\n", awaiting: "from the second shell")
            try first.type("fields \t", awaiting: "web_url")
            try first.type("\u{15}github user a --query token=hunter22 --print-url\n")
            let status = try first.leave() + second.leave()
            return (try world.terminal().type("\u{12}second\n", awaiting: "\nfrom the second shell"), status)
        }
        #expect(status == 0 && shown.contains("from the second shell"))
        #expect(world.requests.map { [$0.query["q"], $0.query["sort"]] } == [["寿司", "newest"]])
        let history = world.home.read(".local/state/apish/history") ?? ""
        #expect(
            history.hasPrefix(
                "#apish-history 1\nnyt search 寿司 sort=newest \necho from the second shell\ngithub user a --query token=********"
            ))
    }

    @Test func aPasteWaitsAndTheBrowserLeavesItsLine() async throws {
        let world = World(.json(#"[{"n":41},{"n":42}]"#))
        let shown = try await blocking {
            let terminal = try world.terminal()
            try terminal.type(
                "\u{1B}[200~get \(world.server.url)\n| sort n desc\n\u{1B}[201~", awaiting: "desc", thenPrompt: false)
            #expect(world.requests.isEmpty)
            try terminal.type("\n", awaiting: "41")
            try terminal.type("\u{0F}", awaiting: "q leave", thenPrompt: false)
            try terminal.type("=q", awaiting: "apish> where n = 42", thenPrompt: false)
            return try terminal.type(" | count\n")
        }
        #expect(shown.contains("\n1\n"))
    }

    @Test(arguments: ["github user slow", "each github user $._id", "take 1 | !sleep 60", "auth set nyt"])
    func ctrlCStopsTheLineAndKeepsTheResults(line: String) async throws {
        let world = World { $0.path.hasPrefix("/svc") ? .articles() : .stall }
        let shown = try await blocking {
            let terminal = try world.terminal()
            try terminal.type("nyt search x\n")
            try terminal.type(line + "\n", awaiting: "\n", thenPrompt: false)
            usleep(700_000)
            try terminal.type("\u{3}", awaiting: "interrupted", thenPrompt: true)
            return try terminal.type("echo $10.headline.main\n")
        }
        #expect(shown.contains("\nh9\n"))
    }

    @Test(
        arguments: [
            ("apish get $URL -o jsonl 2>&1 | head -1", "0\n", 0), ("apish get $URL >/dev/full", "", 1),
            ("apish -c \"get $URL | take 2 | !tr -d ' \\n'\"", "[0,1]", 0), ("apish -c '!exit 9'", "", 1),
            (
                "echo old >a.json; (ulimit -f 8; apish -c \"get $URL | save a.json\"); echo $?; cat a.json; ls -A | grep tmp",
                "1\nold\n", 1
            ),
            ("printf '#!/usr/bin/env -S apish -f\\necho $a' >s; chmod +x s; ./s --var a=b", "b\n", 0),
            ("echo 'echo piped' | apish -f /dev/stdin", "piped\n", 0),
        ] as [(String, String, Int32)])
    func behavesInAShell(command: String, out: String, status: Int32) async throws {
        let world = World(.json("\(Array(0..<40_000))"))
        world.environment["URL"] = world.server.url
        let run = try await world.shell(command)
        #expect((run.status, run.out) == (status, out))
    }

    @Test func aRateHoldsAcrossProcesses() async throws {
        let world = World(.articles())
        world.environment["APISH_NYT_RATE"] = "3/hour"
        let run = try await world.shell(
            "for n in 1 2 3 4 5 6; do (apish nyt search $n >/dev/null; echo $?) & done | sort")
        #expect(run.out == "0\n0\n0\n4\n4\n4\n")
    }

    @Test func aRequestGoesThroughTheProxy() async throws {
        let world = World(.json("[1]"))
        world.environment["http_proxy"] = world.server.url
        _ = try await world.shell("apish get http://127.0.0.1:9/a")
        #expect(world.requests.map(\.target) == ["http://127.0.0.1:9/a"])
    }

    @Test
    func theCurlCommandMakesTheSameRequest() async throws {
        let world = World(.articles())
        world.environment["MAILCHIMP_API_KEY"] = "s3cr3t-us7"
        try world.home.write(
            "s.txt", "nyt search \"it's [x] `touch made` \\$(touch made)\"\nmailchimp set-content c html=\"'@\"")
        _ = try await world.shell("apish -f s.txt --print-curl | sh; apish -f s.txt")
        let seen = world.requests.map {
            "\($0.method) \($0.path) \($0.query) \($0.headers["Authorization"] ?? "") \($0.body)"
        }
        #expect(seen.count == 4 && seen.prefix(2) == seen.suffix(2))
        #expect(world.home.read("made") == nil)
    }

    @Test func bashCompletesThroughTheProgram() async throws {
        let script = """
            eval "$(apish --completion bash)"
            ask() { COMP_LINE=$1 COMP_POINT=${#1}; _apish apish "$2"; echo "${COMPREPLY[@]}"; }
            ask "apish weather d" d; ask "apish nyt search sort=ne" ne
            """
        let world = World()
        try world.home.write("c.bash", script)
        #expect(try await world.shell("bash c.bash").out == "daily\nnewest\n")
    }
}
