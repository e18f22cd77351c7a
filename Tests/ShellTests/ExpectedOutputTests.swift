import Foundation
import Platform
import Support
import Testing

/// Runs scripts under `--demo`, and compares their output, errors and status with the `.out` files.
///
/// `APISH_WRITE_EXPECTED=1 swift test` writes those files anew.
@Suite struct ExpectedOutputTests {
    private static let scripts = File(projectRoot) / "Tests/ShellTests/Scripts"
    private static let examples = File(projectRoot) / "Tests/ShellTests/HelpExamples"
    private static let reference = File(projectRoot) / "docs/reference"

    @Test(arguments: scripts.children.filter { $0.lowercasedExtension == "txt" }.map(\.stem))
    func aScriptPrintsWhatIsBesideIt(name: String) async throws {
        let script = try (Self.scripts / (name + ".txt")).text()
        try expect(await outcome(of: script, named: name, in: World()), toBeIn: Self.scripts / (name + ".out"))
    }

    /// The reference pages hold every example that `help` prints.
    @Test(arguments: reference.children.map(\.stem).filter { !["options", "manifest", "config"].contains($0) })
    func helpExamplesGiveTheirResults(page: String) async throws {
        let world = World()
        var results = ""
        // What `help` itself prints is pinned by the reference pages.
        for block in try (Self.reference / (page + ".md")).codeBlocks("apish") where !block.hasPrefix("help ") {
            results += "=== example\n" + block + (try await outcome(of: block, named: "example", in: world))
        }
        try expect(results, toBeIn: Self.examples / (page + ".out"))
    }

    private func outcome(of script: String, named name: String, in world: World) async throws -> String {
        world.environment = ["HOME": world.home.path, "TZ": "UTC"]
        try world.home.write(name + ".txt", script)
        let run = try await world.shell("echo made-up-key | apish --demo -f \(name).txt")
        let errors = run.err.isEmpty ? "" : "--- errors\n" + run.err
        return ("--- output\n" + run.out + errors + "--- status \(run.status)\n")
            .replacing(world.home.path, with: "~").replacing(/in \d+ ms/, with: "in N ms")
            .replacing(/apish\/[\d.]+\d/, with: "apish/VERSION")
    }

    private func expect(_ actual: String, toBeIn file: File) throws {
        if ProcessInfo.processInfo.environment["APISH_WRITE_EXPECTED"] != nil { try file.replace { $0.write(actual) } }
        #expect(try file.text() == actual)
    }
}

extension File {
    /// The fenced blocks of one language in a Markdown file.
    func codeBlocks(_ language: String) throws -> [String] {
        try text().components(separatedBy: "```\(language)\n").dropFirst().map { $0.components(separatedBy: "```")[0] }
    }
}
