import Checker
import Failures
import Language
import ModuleKit
import Runtime

extension Verb {
    static let `let`: Verb = .init(
        name: "let", summary: "Set a variable",
        notes: "A variable is text, and $NAME is always one word. --var sets one from outside. "
            + "Unless you set them, $today is the day and $count the number of current rows.",
        usage: letUsage, parameters: [.operand("assignment", .text, "A name, = and a value", .repeatable)],
        traits: [.takesOnlyWords, .expandsItself, .openToAssistants],
        examples: ["let topic = congress", "nyt search $topic"],
        plan: { operands, planner in
            let (name, words) = try assignment(in: operands.call)
            planner.define(name)
            return .remember { stage, memory in
                if !stage.notices.isAtPrompt, let given = stage.settings.start.variables[name],
                    words.allSatisfy(\.expansions.isEmpty),
                    words.compactMap(\.literal).joined(separator: " ") != given
                {
                    stage.notices.warn(VerbProblem.letReplacesVariable(name))
                }
                try await memory.define(name) {
                    .text(try words.map { try stage.expander.expand($0) }.joined(separator: " "))
                }
                return .nothing
            }
        })

    private static let letUsage: String = "let NAME = VALUE"

    /// The `=` may stand alone, or touch the name or the value.
    private static func assignment(in call: Call) throws -> (name: String, value: [Word]) {
        let words = call.operandWords
        guard let position = words.prefix(2).firstIndex(where: { $0.bare.contains("=") }),
            let (before, _, after) = words[position].split(at: "=", greedy: false),
            before.parts.isEmpty == (position == 1),
            let name = (position == 0 ? before : words[0]).literal
        else { throw Failure(UsageProblem.wrongForm(usage: letUsage), at: words.covering ?? call.span) }
        let value = (after.parts.isEmpty ? [] : [after]) + words[(position + 1)...]
        guard !value.isEmpty else { throw Failure(UsageProblem.missingValue(after: "="), at: words[position].span) }
        do { return (try name.checkedAsVariableName(), value) } catch {
            throw Failure(wrapping: error, at: words[0].span)
        }
    }
}
