import Foundation
import Platform
import Support
import Testing

/// Holds the cookbook to the scripts that `ExpectedOutputTests` runs, and checks what it says of a second run.
@Suite struct CookbookTests {
    private static let scripts = File(projectRoot) / "Tests/ShellTests/Scripts"

    @Test func thePageShowsTheTestedScriptsAndTheirOutput() throws {
        let page = File(projectRoot) / "docs/cookbook.md"
        let jobs = ["archive", "maintainer", "lunch", "alert", "copy"]
        let outputs = try page.codeBlocks("text")
        #expect(try page.codeBlocks("apish") == jobs.map { try script($0) })
        #expect(outputs.count == jobs.count)
        for (job, output) in zip(jobs, outputs) {
            let expected = try (Self.scripts / "cookbook-\(job).out").text()
            #expect(expected.hasPrefix("--- output\n\(output)--- "), "\(job)")
        }
    }

    @Test func theAlertSendsEachStoryOnceAndOutlastsAFailedMail() async throws {
        let world = World()
        let alert = try script("alert")
        let failed = try await run(alert.replacing("!cat", with: "!false"), in: world)
        #expect(failed.status == 1)
        let sent = try await run(alert, in: world)
        #expect(sent.out.split(separator: "\n").count == 2)
        let again = try await run(alert.replacing("!cat", with: "!false"), in: world)
        #expect((again.status, again.out, again.err) == (0, "", ""))
    }

    @Test func theCopyReplacesItsOwnDayAndKeepsTheOthers() async throws {
        let world = World()
        let copy = try script("copy")
        _ = try await run(copy, in: world)
        _ = try await run("let today = 2026-12-25\n" + copy, in: world)
        let last = try await run(copy, in: world)
        #expect(last.out.hasSuffix("stars\n 1  2026-12-24      7   2578\n 2  2026-12-25      7   2578\n"))
    }

    private func script(_ job: String) throws -> String { try (Self.scripts / "cookbook-\(job).txt").text() }

    private func run(_ script: String, in world: World) async throws -> (status: Int32, out: String, err: String) {
        world.environment = ["HOME": world.home.path, "TZ": "UTC"]
        try world.home.write("job.txt", script)
        return try await world.shell("apish --demo --quiet -f job.txt")
    }
}
