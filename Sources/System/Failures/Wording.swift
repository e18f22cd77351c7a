import ModuleKit
import Platform
import Text

/// A problem in words.
package struct Wording: ExpressibleByStringInterpolation {
    /// A phrase with no full stop.
    package let message: String
    /// What to do about it, in whole sentences.
    var advice: String?
    /// Advice that a suggested name makes needless.
    var adviceWithoutSuggestion: String?

    package init(stringLiteral message: String) { self.message = message }

    package init(_ message: String, advice: String? = nil, unlessSuggested: String? = nil) {
        self.message = message
        self.advice = advice
        adviceWithoutSuggestion = unlessSuggested
    }
}

extension Problem {
    /// The problem as a warning: its message, and any advice after it.
    package var sentence: String { wording.message + (wording.advice.map { ". " + $0 } ?? "") }
}

extension Failure {
    /// What went wrong, and within what.
    package var message: String {
        contexts.reduce(problem.wording.message) { message, context in
            switch context {
            case .row(let number): "row \(number): \(message)"
            case .value(let owner): "\(owner): \(message)"
            case .file(let path, let line?): "\(path):\(line): \(message)"
            case .file(let path, nil): "in \(path), \(message)"
            case .afterRows: message
            }
        }
    }

    /// What to do about it, a sentence to a line.
    package var help: String? {
        let wording = problem.wording
        let progress = contexts.compactMap { context -> String? in
            guard case .afterRows(let count, let canGoOn) = context else { return nil }
            return "The \(count.counted("row")) before it came through\(canGoOn ? "; `next` goes on from there" : "")."
        }
        let nearest = suggestion.map { "Did you mean `\($0)`?" } ?? wording.adviceWithoutSuggestion
        return ([nearest, wording.advice] + progress).joinedIfAny("\n")
    }

    /// For a failure that comes before there is a session to report it.
    package var plainReport: String { (["apish: " + message, help].joinedIfAny("\n") ?? "").terminalSafe + "\n" }
}

extension String {
    /// Text from a row or a server, short enough for a message.
    package func excerpt(_ length: Int = 40) -> String { String(prefix(length * 4)).singleLine.cut(to: length) }
}
