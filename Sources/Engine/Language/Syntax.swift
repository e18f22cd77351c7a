import Failures
import Text

/// Stages joined by `|`. It may have been continued over several lines of the source.
package struct Line: Sendable {
    package var stages: [Stage]
    /// The text as it was typed.
    package let text: String
    /// The line of the source on which it starts.
    package let number: Int

    /// One command whose words the system's shell has split already, so that nothing in them is read again.
    package init(arguments: [String]) {
        var words: [Word] = []
        var column = 0
        for argument in arguments {
            let end = column + argument.unicodeScalars.count
            words.append(Word(parts: [.bare(argument)], span: Span(line: 1, columns: column..<end)))
            column = end + 1
        }
        self.init(stages: words.isEmpty ? [] : [.words(words)], text: arguments.joined(separator: " "), number: 1)
    }

    init(stages: [Stage], text: String, number: Int) {
        self.stages = stages
        self.text = text
        self.number = number
    }
}

package enum Stage: Sendable {
    case words([Word])
    /// What follows `!`, for `/bin/sh`.
    case program(String, Span)

    package var words: [Word] {
        if case .words(let words) = self { words } else { [] }
    }
}

package enum Expansion: Equatable, Sendable {
    /// `$3.login`. With no path, the whole row.
    case row(Int, path: String?)
    /// `$.login`.
    case currentRow(path: String)
    /// `$name` and any `.more` after it, which is plain text after a variable and a field after kept results.
    case named(String, suffix: String, isBraced: Bool)

    /// `$NAME` in a curl line.
    case environment(String)

    package var isCurrentRow: Bool { if case .currentRow = self { true } else { false } }
}

package struct SyntaxError: FailureConvertible, Problem, Equatable {
    package let message: String
    package let span: Span

    package var wording: Wording { Wording(message) }
    package var failure: Failure { Failure(self, at: span) }
}
