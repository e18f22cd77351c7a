import Foundation
import Support

/// The work whose cost could grow faster than its size. `apish` is the program with its options.
extension Bench {
    func measurePagingAndPacing(_ apish: [String], server: String) throws {
        let commands = """
            commands:
              tiny: {get: /tiny, parameters: {n: {}}}
              pages: {get: /pages, rows: items, total: total, paging: {style: page, parameter: page}}
            """
        _ = try scratch.write("free.yaml", "apish: 1\nbase: \(server)\n\(commands)")
        _ = try scratch.write("paced.yaml", "apish: 1\nbase: \(server)\nrate: 500000/hour\n\(commands)")
        let apish = apish + ["--plugins", scratch.path]
        let pages = try measure(
            "--all over 40 pages of 50 ms", runs: 3,
            [
                "apish": apish + ["free", "pages", "--all"],
                "curl+jq": ["sh", "-c", "curl -s '\(server)/pages?page=[1-40]' | jq '.items[].id'"],
            ])
        ratio("time to curl+jq's", pages["apish"]?.seconds, to: pages["curl+jq"]?.seconds, atMost: 0.25)

        func script(_ module: String) throws -> [String] {
            apish + ["-f", try scratch.write(module + ".txt", (0..<3000).map { "\(module) tiny n=\($0)\n" }.joined())]
        }
        let paced = try measure(
            "3,000 requests", runs: 3, ["apish, paced": script("paced"), "apish, unpaced": script("free")])
        ratio("paced to unpaced", paced["apish, paced"]?.seconds, to: paced["apish, unpaced"]?.seconds, atMost: 1.5)
    }

    func measureGrowth(_ apish: String, server: String) throws {
        try measureGrowth(of: "groups") { size in
            [apish, "-c", "range 1 \(50_000 * size) | sum value by value | count"]
        }
        try measureGrowth(of: "columns") { size in
            let row = "{" + (0..<1000 * size).map { #""key\#($0)":\#($0)"# }.joined(separator: ",") + "}\n"
            return [
                apish, "load", try scratch.write("wide\(size).jsonl", String(repeating: row, count: 50)), "-o", "csv",
            ]
        }
        try measureGrowth(of: "variables") { size in
            [
                apish, "-f",
                try scratch.write("lets\(size).txt", (0..<2000 * size).map { "let v\($0) = \($0)\n" }.joined()),
            ]
        }
        try measureGrowth(of: "replayed entries") { size in
            let script = try scratch.write("same\(size).txt", String(repeating: "free tiny n=1\n", count: 300 * size))
            let common = [apish, "--plugins", scratch.path, "-f", script]
            try run(common + ["--record", script + ".har"])
            return common + ["--replay", script + ".har"]
        }
        try measureGrowth(of: "cache files, beside 30 writes") { size in
            let cache = "cache\(size)"
            for number in 0..<6000 * size { try scratch.write("\(cache)/apish/http/\(number)", "made up") }
            let script = try scratch.write("writes.txt", String(repeating: "post \(server)/tiny\n", count: 30))
            return ["env", "XDG_CACHE_HOME=\(scratch.path)/\(cache)", apish, "-f", script]
        }
    }

    func measureGrowth(of what: String, command: (_ size: Int) throws -> [String]) throws {
        let found = try measure(
            "Ten times the \(what)", runs: 3, ["apish, once": command(1), "apish, ten times": command(10)])
        ratio("time", found["apish, ten times"]?.seconds, to: found["apish, once"]?.seconds, atMost: 12)
    }
}
