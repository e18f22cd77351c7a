import Failures
import Rows
import Synchronization
import Text

/// One line's notes and warnings. Whatever says that an answer may be partial or wrong is a warning.
package final class Notices: Sendable {
    private struct State {
        var said: Set<String> = []
        var closing: [(text: String, isWarning: Bool)] = []
    }

    /// The most notices that are shown below a line's output. Further warnings are only counted.
    private static let closingLimit: Int = 8

    package let reporter: any Reporter
    /// Whether a person is typing the lines.
    package let isAtPrompt: Bool
    private let isQuiet: Bool
    private let state: Mutex<State> = .init(State())

    package init(to frontend: any Frontend, isQuiet: Bool) {
        reporter = frontend.reporter
        isAtPrompt = frontend.isInteractive
        self.isQuiet = isQuiet
    }

    package func note(_ text: String) { if !isQuiet { reporter.note(text) } }

    /// For what would be only noise in a script.
    package func noteAtPrompt(_ text: String) { if isAtPrompt { note(text) } }

    /// The same warning is given once in a line.
    package func warn(_ text: String) {
        if state.withLock({ $0.said.insert(text).inserted }) { reporter.warn(text) }
    }

    /// Says it below the line's output, where it will be seen.
    package func sayAfterOutput(_ text: String, isWarning: Bool = false) {
        state.withLock { if $0.said.insert(text).inserted { $0.closing.append((text, isWarning)) } }
    }

    func flush() {
        let closing = state.withLock { exchange(&$0.closing, with: []) }
        for (text, isWarning) in closing.prefix(Self.closingLimit) { isWarning ? reporter.warn(text) : note(text) }
        let unsaid = closing.dropFirst(Self.closingLimit).count(where: \.isWarning)
        if unsaid > 0 { reporter.warn("and \(unsaid.counted("more warning"))") }
    }
}
