import Checker
import Essentials
import Failures
import Language
import ModuleKit
import Rendering
import Rows
import Runtime
import Synchronization

/// The front end of lines that the browser runs: it keeps their rows and their last words, and prints nothing.
final class QuietFrontend: Frontend, RowPrinter {
    private final class LastWords: Reporter {
        let text: Mutex<String?> = .init(nil)

        func note(_ words: String) { text.withLock { $0 = $0 ?? words } }
        func verbatim(_ words: String) {}
        func warn(_ problem: any Problem) { text.withLock { $0 = problem.sentence } }
        func report(_ failure: Failure, on line: Line, origin: Origin, mask: KeyMask) {
            text.withLock { $0 = mask.hide(in: [failure.message, failure.help].joinedIfAny(". ") ?? "") }
        }
        func show(_ progress: ProgressReport?) {}
        func countDown(_ seconds: TimeInterval, for name: String, isFirst: Bool) {}
    }

    let isInteractive: Bool = true
    let console: (any UserConsole)?
    /// What the last stage gave.
    private(set) var printed: Batch?
    private let lastWords: LastWords = .init()

    init(console: (any UserConsole)?) { self.console = console }

    var reporter: any Reporter { lastWords }
    var message: String? { lastWords.text.withLock(\.self) }

    func makePrinter(_ presentation: Presentation, settings: Settings) -> any RowPrinter { self }
    func add(_ batch: Batch) { printed.append(batch) }
    func finish() {}
    func abandon() -> Bool { true }

    func show(_ text: TextOutput, settings: Settings, asAside: Bool) async throws {
        lastWords.note(String(decoding: try await bytes(of: text, settings: settings).prefix(500), as: UTF8.self))
    }

}
