import Foundation
import Support

/// Whole jobs, assistants and the prompt. `server` has the 21 MB archive.
extension Bench {
    func measureJobs(_ apish: String, server: String) throws {
        try measureGrowth(of: "rows to sync") { size in
            let file = "\(scratch.path)/sync\(size).db"
            return [
                apish, "-c", "sync get \(server)/list rows=items size=\(2000 * size) --into \(file) --key id | count",
            ]
        }
        try measureGrowth(of: "rows for a defined command in each") { size in
            [
                apish, "-c",
                "define pair n as range $n $n | add d = value * 2\nrange 1 \(1000 * size) | each pair $.value | count",
            ]
        }
    }

    func measureAssistants(_ apish: String) throws {
        let line = "nyt archive 2024 4 | count by section_name"
        let messages = [
            #"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}"#,
            #"{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"run","arguments":{"lines":"\#(line)"}}}"#,
        ]
        let calls = try scratch.write("calls.jsonl", messages.joined(separator: "\n") + "\n")
        let found = try measure(
            "count by over the archive", runs: 5,
            [
                "apish, MCP": ["sh", "-c", "'\(apish)' --mcp < '\(calls)' | grep -q results="],
                "apish, script": [apish, "-c", line],
            ])
        ratio("MCP to a script", found["apish, MCP"]?.seconds, to: found["apish, script"]?.seconds, atMost: 1.5)
    }

    func measurePrompt(_ apish: String) throws {
        let terminal = try PseudoTerminal(apish, arguments: ["--no-cache"], environment: environment)
        try terminal.type("nyt archive 2024 4 | count\n")
        func milliseconds(typing keys: String, until awaited: String) throws -> Double {
            try Self.seconds { try terminal.type(keys, awaiting: awaited, thenPrompt: false) } * 1000
        }
        var times: [String: [Double]] = [:]
        for _ in 0..<9 {
            times["Tab", default: []].append(try milliseconds(typing: "\u{15}fields headline.ki\t", until: "cker"))
            // After each letter, the whole line is painted again.
            try terminal.type("\u{15}count | nothin", awaiting: "nothin")
            times["Colouring", default: []].append(try milliseconds(typing: "g", until: "count | nothing"))
            times["Opening the browser", default: []].append(
                try milliseconds(typing: "\u{15}browse\n", until: "q leave"))
            times["Its last row", default: []].append(try milliseconds(typing: "\u{1B}OF", until: "11000"))
            try terminal.type("q", awaiting: "apish>")
        }
        print("At the prompt, with the 21 MB archive as the results")
        for (name, samples) in times.sorted(by: { $0.key < $1.key }) {
            ratio(name + ", in ms", samples.median, to: 1, atMost: 50)
        }
    }
}
