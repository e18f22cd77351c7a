import Essentials
import Language
import ModuleKit
import Platform
import Rendering
import Synchronization
import Text

/// All that goes to standard error: notes, warnings, errors, and one line of progress on a terminal.
final class Reporter: Sendable {
    private struct Status {
        var progress: String?
        var secondsLeft: TimeInterval?
        var wait: (seconds: TimeInterval, text: String)?
        var isShown: Bool = false

        var text: String? {
            let estimate = secondsLeft.map { "about \(max($0, wait?.seconds ?? 0).spokenDuration) left" }
            return [[progress, estimate].joinedIfAny(", "), wait?.text].joinedIfAny(". ")
        }
    }

    private let host: Host
    private let color: ColorChoice
    private let status: Mutex<Status> = .init(Status())

    init(host: Host, color: ColorChoice) {
        self.host = host
        self.color = color
    }

    private var style: Style { Style(on: host.console.errorTerminal, color: color, host: host) }

    func note(_ text: String, wraps: Bool = true) {
        let style = style
        write(text.terminalSafe.wrapped(to: wraps ? style.width : nil).map(style.dim))
    }

    func warn(_ text: String) { write(headline("warning:", text, decorate: style.caution)) }

    func report(_ failure: Failure, on line: Line, origin: Origin, mask: KeyMask) {
        let style = style
        let place =
            switch origin {
            case .prompt: "error:"
            case .arguments: "apish:"
            case .script(let name): "\(name.singleLine):\(failure.span?.line ?? line.number):"
            }
        var lines = headline(place, mask.hide(in: failure.message), decorate: style.alert)
        if let span = failure.span { lines += excerpt(of: line, at: span, mask: mask) }
        lines += failure.help.map { mask.hide(in: $0).terminalSafe.wrapped(to: style.width) } ?? []
        write(lines)
    }

    /// Shows how far a long job is, and from its pace so far, how long it has to go.
    func showProgress(done: Int, of goal: Int?, noun: String, since start: Date, leastLeft: TimeInterval = 0) {
        let elapsed = host.clock.now.timeIntervalSince(start)
        let left = goal.flatMap { done > 0 && $0 > done ? elapsed / Double(done) * Double($0 - done) : nil }
        updateStatus { status in
            status.progress = "\(done.grouped)\(goal.map { " of \($0.grouped)" } ?? "") \(noun)"
            status.secondsLeft = left.map { max($0, leastLeft) }
        }
    }

    /// Off a terminal, a wait is announced once.
    func countDown(_ seconds: TimeInterval, for name: String, isFirst: Bool) {
        let text = "Waiting \(seconds.spokenDuration) for the rate limit of \(name)"
        if host.console.errorTerminal != nil {
            updateStatus { $0.wait = seconds > 0 ? (seconds, text + "; Ctrl-C stops.") : nil }
        } else if isFirst, seconds > 0 {
            note(text + ".")
        }
    }

    func clearStatus() { updateStatus { $0 = Status(isShown: $0.isShown) } }

    private func headline(_ label: String, _ message: String, decorate: (String) -> String) -> [String] {
        var lines = (label + " " + message.singleLine).wrapped(to: style.width)
        if lines[0].hasPrefix(label) { lines[0] = decorate(label) + lines[0].dropFirst(label.count) }
        return lines
    }

    /// The line, or the part of a long one around the word, with a mark under the word.
    private func excerpt(of line: Line, at span: Span, mask: KeyMask) -> [String] {
        let sources = line.text.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
        guard let source = sources.dropFirst(max(span.line - line.number, 0)).first else { return [] }
        let shown = mask.hide(in: String(source)).replacing("\t", with: " ").terminalSafe.unicodeScalars
        guard shown.count == source.unicodeScalars.count else { return ["  " + String(shown).cut(to: 200)] }
        let room = (style.width ?? 200) - 3
        var before = String(shown.prefix(span.columns.lowerBound))
        let rest = shown.dropFirst(span.columns.lowerBound)
        if before.width > room * 2 / 3 { before = "…" + before.suffix(room / 4) }
        let length = min(String(rest.prefix(span.columns.count)).width, room - before.width)
        let mark =
            String(repeating: " ", count: before.width) + style.alert(String(repeating: "^", count: max(length, 1)))
        return ["  " + (before + String(rest)).cut(to: room), "  " + mark]
    }

    private func write(_ lines: [String]) {
        status.withLock { status in
            host.console.writeError(
                (exchange(&status.isShown, with: false) ? "\r\u{1B}[K" : "") + lines.joined(separator: "\n") + "\n")
        }
    }

    private func updateStatus(_ change: (inout Status) -> Void) {
        guard let terminal = host.console.errorTerminal, host.environment["TERM"] != "dumb" else { return }
        status.withLock { status in
            change(&status)
            let text = status.text
            guard text != nil || status.isShown else { return }
            host.console.writeError("\r\u{1B}[K" + style.dim((text ?? "").cut(to: terminal.width - 1)))
            status.isShown = text != nil
        }
    }
}
