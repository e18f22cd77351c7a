import Checker
import Console
import Essentials
import Failures
import Language
import ModuleKit
import Platform
import Rendering
import Runtime
import Synchronization
import Text

/// All that goes to standard error: notes, warnings, errors, and one line of progress on a terminal.
final class TerminalReporter: Reporter {
    private struct Status {
        var progress: String?
        var secondsLeft: TimeInterval?
        var wait: (seconds: TimeInterval, text: String)?
        var slowness: String?
        var isShown: Bool = false

        var text: String? {
            let estimate = secondsLeft.map { "about \(max($0, wait?.seconds ?? 0).spokenDuration) left" }
            return [[progress, estimate].joinedIfAny(", "), wait?.text].joinedIfAny(". ") ?? slowness
        }
    }

    private let console: any Console
    private let environment: Environment
    private let clock: any WallClock
    private let color: ColorChoice
    private let showsStatus: Bool
    private let status: Mutex<Status> = .init(Status())

    init(console: any Console, environment: Environment, clock: any WallClock, color: ColorChoice) {
        self.console = console
        self.environment = environment
        self.clock = clock
        self.color = color
        showsStatus = console.errorTerminal != nil && environment["TERM"] != "dumb"
    }

    private var style: Style { Style(on: console.errorTerminal, color: color, environment: environment) }

    func note(_ text: String) {
        let style = style
        write(text.terminalSafe.wrapped(to: style.width).map(style.dim))
    }

    func verbatim(_ text: String) { write([text.terminalSafe]) }

    func warn(_ problem: any Problem) { write(FailureReport(style: style).lines(forWarning: problem.sentence)) }

    func report(_ failure: Failure, on line: Line, origin: Origin, mask: KeyMask) {
        write(FailureReport(style: style).lines(for: failure, on: line, origin: origin, mask: mask))
    }

    /// Shows how far a long job is, and from its pace so far, how long it has to go.
    func show(_ progress: ProgressReport?) {
        updateStatus { status in
            guard let progress else { return status = Status(isShown: status.isShown) }
            let elapsed = clock.now.timeIntervalSince(progress.started)
            let undone = progress.goal.flatMap { progress.done > 0 && $0 > progress.done ? $0 - progress.done : nil }
            status.progress = progress.text
            status.secondsLeft = undone.map { max(elapsed / Double(progress.done) * Double($0), progress.leastLeft) }
        }
    }

    /// Off a terminal, a wait is announced once.
    func countDown(_ seconds: TimeInterval, for name: String, isFirst: Bool) {
        let text = "Waiting \(seconds.spokenDuration) for the rate limit of \(name)"
        if console.errorTerminal != nil {
            updateStatus { $0.wait = seconds > 0 ? (seconds, text + "; Ctrl-C stops.") : nil }
        } else if isFirst, seconds > 0 {
            note(text + ".")
        }
    }

    func showWait(_ seconds: Int?, for server: String) {
        updateStatus { $0.slowness = seconds.map { "Waiting for \(server.singleLine), \($0) s; Ctrl-C stops." } }
    }

    private func write(_ lines: [String]) {
        status.withLock { status in
            let erasure = exchange(&status.isShown, with: false) ? Self.eraseLine : ""
            console.writeError(erasure + lines.joined(separator: "\n") + "\n")
        }
    }

    private func updateStatus(_ change: (inout Status) -> Void) {
        guard showsStatus, let terminal = console.errorTerminal else { return }
        status.withLock { status in
            let before = status.isShown ? status.text : nil
            change(&status)
            let text = status.text
            guard text != before else { return }
            console.writeError(Self.eraseLine + style.dim((text ?? "").cut(to: terminal.width - 1)))
            status.isShown = text != nil
        }
    }

    private static let eraseLine: String = "\r\u{1B}[K"
}
