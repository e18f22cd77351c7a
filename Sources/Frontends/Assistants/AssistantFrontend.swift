import Checker
import Essentials
import Failures
import Language
import Platform
import Rendering
import Rows
import Runtime
import Synchronization
import Text

/// The front end of one call: it gathers what the lines print, and has no console, so nothing can be asked or started.
final class AssistantFrontend: Frontend {
    let isInteractive: Bool = false
    let console: (any UserConsole)? = nil
    private let remarks: Remarks
    private var excerpts: [Excerpt] = []

    init(onProgress: @escaping @Sendable (String) -> Void) { remarks = Remarks(onProgress: onProgress) }

    var reporter: any Reporter { remarks }

    /// The output, then the notes and warnings.
    var answer: String { (Excerpt.fitted(excerpts) + remarks.lines).joined(separator: "\n") }

    func makePrinter(_ presentation: Presentation, settings: Settings) -> any RowPrinter {
        let excerpt = Excerpt(presentation, settings: settings, reporter: remarks)
        excerpts.append(excerpt)
        return excerpt
    }

    func show(_ text: TextOutput, settings: Settings, asAside: Bool) async throws {
        guard case .rows(let rows, let format) = text else {
            let lines = String(decoding: try await bytes(of: text, settings: settings), as: UTF8.self).split(
                separator: "\n", omittingEmptySubsequences: false)
            return excerpts.append(Excerpt(lines: lines.dropLast(lines.last == "" ? 1 : 0).map(String.init)))
        }
        var own = settings
        own.output = format
        let printer = makePrinter(.numbered(from: 1), settings: own)
        try await rows.scan { try printer.add($0) }
        try printer.finish()
    }

}

/// A call's notes, warnings and errors.
private final class Remarks: Reporter {
    private static let byteLimit: Int = 1500

    private let said: Mutex<[(text: String, isNote: Bool)]> = .init([])
    private let onProgress: @Sendable (String) -> Void

    init(onProgress: @escaping @Sendable (String) -> Void) { self.onProgress = onProgress }

    /// Where there is no room for all, notes give way to warnings and errors.
    var lines: [String] {
        let all = said.withLock(\.self).distinct(by: \.text)
        let isCrowded = all.reduce(0) { $0 + $1.text.utf8.count } > Self.byteLimit
        let wanted = all.filter { !isCrowded || !$0.isNote }.map { $0.text.cut(to: Self.byteLimit) }
        var room = Self.byteLimit
        // One is shown as long as any room was left before it.
        let shown = wanted.prefix { exchange(&room, with: room - $0.utf8.count) > 0 }
        return shown
            + (shown.count < wanted.count
                ? ["\((wanted.count - shown.count).grouped) more warnings or errors are left out."] : [])
    }

    func note(_ text: String) { said.withLock { $0.append((text, true)) } }

    func verbatim(_ text: String) { note(text) }

    func warn(_ problem: any Problem) { add(FailureReport(style: Style()).lines(forWarning: problem.sentence)) }

    func report(_ failure: Failure, on line: Line, origin: Origin, mask: KeyMask) {
        add(FailureReport(style: Style()).lines(for: failure, on: line, origin: origin, mask: mask))
    }

    func show(_ progress: ProgressReport?) { if let progress { onProgress(progress.text) } }

    func countDown(_ seconds: TimeInterval, for name: String, isFirst: Bool) {
        if seconds > 0 { onProgress("waiting \(seconds.spokenDuration) for the rate limit of \(name)") }
    }

    private func add(_ lines: [String]) { said.withLock { $0.append((lines.joined(separator: "\n"), false)) } }
}
