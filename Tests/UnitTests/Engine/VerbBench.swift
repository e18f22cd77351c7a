import Checker
import Failures
import Formats
import Foundation
import GitHub
import JSON
import Language
import ModuleKit
import Networking
import Platform
import Rendering
import Rows
import Runtime
import Support
import Synchronization
import Values
import Verbs

/// Runs lines over rows in memory, with no server, console or file. It is all that the test of a verb needs.
final class VerbBench: Frontend, RowPrinter {
    final class Said: Reporter {
        let lines = Mutex<[String]>([])
        let problems = Mutex<[String]>([])

        func note(_ text: String) { lines.withLock { $0.append(text) } }
        func warn(_ problem: any Problem) {
            problems.withLock { $0.append(problem.name) }
            note("warning: " + problem.sentence)
        }
        func verbatim(_ text: String) { note(text) }
        func report(_ failure: Failure, on line: Line, origin: Origin, mask: KeyMask) {
            problems.withLock { $0.append(failure.problem.name) }
            note([failure.message, failure.help].joinedIfAny("\n") ?? "")
        }
        func show(_ progress: Runtime.ProgressReport?) {}
        func countDown(_ seconds: TimeInterval, for name: String, isFirst: Bool) {}
    }

    struct Outcome {
        let status: Int32
        /// A row or a line of text each.
        let lines: [String]
        let said: String
        /// The names of the warnings and the failure.
        let problems: [String]

        /// The lines with a space between them.
        var out: String { lines.joined(separator: " ") }

        /// The output, or if anything was warned of or refused, `!` and its name.
        var answer: String { problems.isEmpty ? out : "!" + problems.joined(separator: " ") }
    }

    let isInteractive = false
    let console: (any UserConsole)? = nil
    private let said = Said()
    private var printed: [String] = []

    var reporter: any Reporter { said }

    /// Runs a script whose stage `given` has these pages of rows, each a JSON array.
    static func run(_ script: String, pages: [String], onPage: @escaping @Sendable (Int) -> Void = { _ in }) async
        -> Outcome
    {
        let given = Verb(
            name: "given", summary: "", traits: .makesResults, examples: [],
            action: .transform { _ in
                var number = 0
                let rows = RowStream {
                    guard number < pages.count else { return nil }
                    onPage(number)
                    number += 1
                    return Batch(records: try JSON(parsing: pages[number - 1]).elements)
                }
                return .rows(rows)
            })
        let bench = VerbBench()
        let environment = Environment(["HOME": "/nonexistent"])
        let network = Network(
            .live { _ in fatalError("no request is expected") }, directories: environment.directories,
            clock: FakeClock())
        let host = Runtime.HostSystem(
            version: "0", environment: environment, clock: FakeClock(), network: network, modules: [GitHub.module],
            manifests: [:])
        let session = Session(
            host: host, settings: Settings(), verbs: Verb.groups + [("Test", [given])], frontend: bench)
        let status = await session.run(script, from: .script("test"), isWholeSession: true).status
        return Outcome(
            status: status.code, lines: bench.printed, said: bench.said.lines.withLock { $0.joined(separator: "\n") },
            problems: bench.said.problems.withLock(\.self))
    }

    /// Runs stages over one page of rows.
    static func run(_ stages: String, over rows: String) async -> Outcome {
        await run("given | " + stages, pages: [rows])
    }

    func makePrinter(_ presentation: Presentation, settings: Settings) -> any RowPrinter { self }

    func add(_ page: Batch) {
        printed += page.rows.map { row in
            page.schema.chosenColumns.map { $0.map { row.json[path: $0].plainText }.joined(separator: ",") }
                ?? row.json.description
        }
    }

    func finish() {}

    func abandon() -> Bool { !printed.isEmpty }

    func show(_ text: TextOutput, settings: Settings, asAside: Bool) async throws {
        printed += String(decoding: try await bytes(of: text, settings: settings), as: UTF8.self).split(separator: "\n")
            .map(String.init)
    }

    func bytes(of text: TextOutput, settings: Settings) async throws -> [UInt8] {
        try await text.plainBytes(options: settings.writing)
    }
}

extension Problem {
    /// The name of its case.
    var name: String { Mirror(reflecting: self).children.first?.label ?? "\(self)" }
}

extension TableFormat {
    func decode(_ text: String) throws -> Decoded { try decode(Content(Data(text.utf8))) }
}

extension LocalCalendar {
    /// Midnight on 3 February 2025, UTC.
    static let fixed = LocalCalendar(
        zone: .utc, today: { Day(year: 2025, month: 2, day: 3)! }, now: { Date(timeIntervalSince1970: 1_738_540_800) })
}
