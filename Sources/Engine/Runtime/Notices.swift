import Failures
import Synchronization

/// One line's notes and warnings. A warning is a problem that leaves the answer right, but perhaps not what was meant.
package final class Notices: Sendable {
    private enum Notice {
        case note(String)
        case warning(any Problem)
    }

    private struct State {
        var said: Set<String> = []
        var closing: [Notice] = []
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
    package func warn(_ problem: any Problem) {
        if state.withLock({ $0.said.insert(problem.sentence).inserted }) { reporter.warn(problem) }
    }

    /// Says it below the line's output, where it will be seen.
    package func noteAfterOutput(_ text: String) { putOff(.note(text), saying: text) }

    /// For what must not be crowded out by other notices.
    func warnFirstAfterOutput(_ problem: any Problem) { state.withLock { $0.closing.insert(.warning(problem), at: 0) } }

    package func warnAfterOutput(_ problem: any Problem) { putOff(.warning(problem), saying: problem.sentence) }

    func flush() {
        var unsaid = 0
        for (position, notice) in state.withLock({ exchange(&$0.closing, with: []) }).enumerated() {
            switch (notice, position < Self.closingLimit) {
            case (.note(let text), true): note(text)
            case (.warning(let problem), true): reporter.warn(problem)
            case (.warning, false): unsaid += 1
            case (.note, false): break
            }
        }
        if unsaid > 0 { reporter.warn(RunProblem.moreWarnings(unsaid)) }
    }

    private func putOff(_ notice: Notice, saying text: String) {
        state.withLock { if $0.said.insert(text).inserted { $0.closing.append(notice) } }
    }
}
