import Checker
import Essentials
import Failures
import Formats
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let copy: Verb = .init(
        name: "copy", summary: "Put text, or the rows as TSV, on the clipboard",
        notes: "It asks the terminal by OSC 52, so it works over ssh. In tmux, `set -g set-clipboard on` allows that.",
        parameters: [.operand("text", .text, "What to copy", .repeatable)],
        traits: [.takesOnlyWords, .takesText, .needsTerminal],
        examples: ["nyt top | copy $1.url"],
        action: .reachOut { stage, effects in
            let words = stage.operands.values.map(\.text)
            var bytes = words.isEmpty ? stage.input.takeText() : Array(words.joined(separator: " ").utf8)
            if bytes == nil { bytes = try await stage.input.all().encoded(as: .tsv) }
            try effects.require(.startProgram)
            guard effects.terminal != nil else { throw Failure(VerbProblem.needsTerminal("copy")) }
            let sequence = try Clipboard.sequence(for: bytes ?? [])
            stage.notices.noteAfterOutput("Sent \((bytes?.count ?? 0).counted("byte")) to the terminal's clipboard.")
            return .text(.bytes(Data(sequence.utf8)))
        })
}

package enum Clipboard {
    /// Terminals drop a longer sequence in silence.
    static let limit: Int = 512 << 10

    /// What a terminal must be sent to take these bytes.
    package static func sequence(for bytes: [UInt8]) throws -> String {
        guard bytes.count <= limit else { throw Failure(VerbProblem.tooLargeToCopy(limit: limit)) }
        return "\u{1B}]52;c;" + Data(bytes).base64EncodedString() + "\u{07}"
    }
}
