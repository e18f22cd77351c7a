import Checker
import Language
import Rows
import Text

/// The session's successful lines, as a script that can run again.
package struct Transcript {
    /// What a line did that bears on running it again.
    struct Trace {
        var isLeftOut: Bool = false
        var endsAtTerminal: Bool = false
        /// It changed something outside, and should not do so again unasked.
        var writes: Bool = false
        /// It failed, but left rows or variables that later lines may have used.
        var failedPartway: Bool = false
        /// It totalled a part of a list, which in a script has to be said.
        var coversPart: Bool = false
        var readsResults: Bool = false
        var changesResults: Bool = false
        var readsVariables: Set<String> = []
        var setsVariables: Set<String> = []
    }

    private var entries: [(text: String, trace: Trace)] = []

    private let initial: Settings

    init(startingWith settings: Settings) { initial = settings }

    /// The lines that stand for the options that apish was started with.
    private var preamble: [(text: String, trace: Trace)] {
        let options = Option.settable.filter { $0.current(initial) != $0.current(Settings()) }
        return options.map { ("set \($0.name) \($0.current(initial).asWord)", Trace()) }
            + initial.start.variables.sorted(by: <).map { name, value in
                let text = value.split(whereSeparator: \.isNewline).joined(separator: " ")
                return ("let \(name) = \(text.asWord)", Trace(setsVariables: [name]))
            }
    }

    mutating func add(_ line: Line, trace: Trace) {
        guard !trace.isLeftOut else { return }
        var text = trace.coversPart ? Self.acceptingParts(line) : line.text
        // What stands before a stage that needs a terminal is kept.
        if trace.endsAtTerminal { text = StageText.stages(of: text).dropLast().joined(separator: "|") }
        // Below another line, a leading pipe would join the two.
        text = String(text.drop { $0 == "|" || $0.isWhitespace }).trimmed
        if !text.isEmpty { entries.append((text, trace)) }
    }

    /// The option goes after the first stage, since the line may end in a program or a comment.
    private static func acceptingParts(_ line: Line) -> String {
        guard let last = line.stages.first?.words.last, last.span.line == line.number else {
            return "set partial true\n\(line.text)\nset partial false"
        }
        let scalars = line.text.unicodeScalars
        let (before, after) = (
            String(scalars.prefix(last.span.columns.upperBound)),
            String(scalars.dropFirst(last.span.columns.upperBound))
        )
        return before + (before.hasSuffix(" ") ? "--partial " : " --partial") + after
    }

    /// A line that writes, holds a key or failed partway becomes a comment, and so does any that needs what such a line made.
    package func script(mask: (String) -> KeyMask) -> (lines: [String], commented: Int) {
        var lacksResults = false
        var lacking: Set<String> = []
        var commented = 0
        let lines = (preamble + entries).map { text, trace in
            let shown = mask(text).hide(in: text)
            let isCommented =
                trace.writes || trace.failedPartway || shown != text || (trace.readsResults && lacksResults)
                || !lacking.isDisjoint(with: trace.readsVariables)
            if trace.changesResults { lacksResults = isCommented }
            lacking = isCommented ? lacking.union(trace.setsVariables) : lacking.subtracting(trace.setsVariables)
            commented += isCommented ? 1 : 0
            return isCommented
                ? shown.split(whereSeparator: \.isNewline).map { "# " + $0 }.joined(separator: "\n") : text
        }
        return (lines, commented)
    }
}
