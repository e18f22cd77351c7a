import Checker
import Essentials
import Failures
import Language
import Rows

/// The front end of lines that run within a stage: it keeps what the latest gave, and prints nothing.
final class GatheringFrontend: Frontend, RowPrinter {
    private final class Silence: Reporter {

        func note(_ text: String) {}
        func warn(_ problem: any Problem) {}
        func verbatim(_ text: String) {}
        func report(_ failure: Failure, on line: Line, origin: Origin, mask: KeyMask) {}
        func show(_ progress: ProgressReport?) {}
        func countDown(_ seconds: TimeInterval, for name: String, isFirst: Bool) {}
    }

    private let outer: any Frontend
    private let silence: Silence?
    private(set) var rows: Batch?
    private(set) var presentation: Presentation = .numbered(from: 1)
    private(set) var text: TextOutput?

    init(within outer: any Frontend, isSilent: Bool) {
        self.outer = outer
        silence = isSilent ? Silence() : nil
    }

    var isInteractive: Bool { silence == nil && outer.isInteractive }
    var reporter: any Reporter { silence ?? outer.reporter }
    var console: (any UserConsole)? { outer.console }

    func startLine() { (rows, text) = (nil, nil) }

    func makePrinter(_ presentation: Presentation, settings: Settings) -> any RowPrinter {
        (self.presentation, rows) = (presentation, nil)
        return self
    }

    func add(_ batch: Batch) { rows.append(batch) }
    func finish() {}
    func abandon() -> Bool { true }

    func show(_ given: TextOutput, settings: Settings, asAside: Bool) async throws {
        switch given {
        // What a dry run would send is shown, whichever line it is of.
        case .data: try await outer.show(given, settings: settings, asAside: asAside)
        case .lineForEachRow, .rows: text = .bytes(Data(try await bytes(of: given, settings: settings)))
        default: text = given
        }
    }

    func bytes(of text: TextOutput, settings: Settings) async throws -> [UInt8] {
        try await outer.bytes(of: text, settings: settings)
    }
}
