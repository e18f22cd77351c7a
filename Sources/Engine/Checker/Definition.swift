import Essentials
import Failures
import Language
import ModuleKit
import Text

/// A command of the user's own: lines with parameters, from `define` or from a script.
package struct Definition: Sendable {
    package struct Input: Sendable {
        package let name: String
        package let usual: String?
        var summary: String = ""

        /// From `NAME`, `NAME=DEFAULT` or `NAME = DEFAULT`.
        package init(_ words: [Word]) throws {
            let text = words.compactMap(\.literal).joined(separator: " ")
            let sides = text.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(\.trimmed)
            guard !words.contains(where: \.hasExpansions) else {
                throw Failure(UsageProblem.wrongForm(usage: "NAME [= DEFAULT], with no $"), at: words.covering)
            }
            do { name = try (sides.first ?? "").checkedAsVariableName() } catch {
                throw Failure(wrapping: error, at: words.covering)
            }
            usual = sides.dropFirst().first
        }
    }

    package let name: String
    /// As a script: a comment with the summary, a `param` for each input, then the lines.
    package let text: String
    /// What a mistake in it is said to be in.
    package let origin: String
    package private(set) var inputs: [Input] = []

    package init(named name: String, script text: String, origin: String) throws {
        (self.name, self.text, self.origin) = (name, text, origin)
        for (line, _) in Script(text) {
            guard let words = line.stages.first?.words, words.first?.keyword?.lowercased() == "param" else { break }
            var input = try Input(Array(words.dropFirst()))
            input.summary =
                String(line.text.unicodeScalars.dropFirst(words.last?.span.columns.upperBound ?? 0)).trimmed
                .trimmingPrefix("#").trimmed
            inputs.append(input)
        }
    }

    /// The script of a one-line command.
    package static func script(inputs: [Input], line: String) -> String {
        (["# " + line.singleLine] + inputs.map { "param " + $0.name + ($0.usual.map { " = " + $0.asWord } ?? "") } + [
            line
        ]).joined(separator: "\n") + "\n"
    }

    /// - Parameter given: The inputs that have a value already, as from `--var`.
    package func signature(given: Set<String> = []) -> Signature {
        let comment = text.split(whereSeparator: \.isNewline).first { $0.hasPrefix("#") && !$0.hasPrefix("#!") }
        let parameters = inputs.map { input in
            Parameter.operand(
                input.name, .text,
                [input.summary, "[or \(input.name)=\(input.usual.map { "; default " + $0 } ?? "")]"].joined(
                    separator: " "
                ).trimmed, input.usual == nil && !given.contains(input.name) ? .required : [])
        }
        // What its lines do decides whether an assistant may use it.
        return Signature(
            name: name, summary: comment?.dropFirst().trimmed ?? "", notes: nil, usage: nil, parameters: parameters,
            options: [], traits: [.makesResults, .runsPerRow, .openToAssistants], examples: [], command: nil)
    }
}
