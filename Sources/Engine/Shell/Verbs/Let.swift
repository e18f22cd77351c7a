import Language
import ModuleKit

extension Verb {
    static let `let`: Verb = .init(
        name: "let", summary: "Set a variable",
        notes: "A variable is text, and $NAME is always one word. --var sets one from outside.",
        usage: "let NAME = VALUE", parameters: [.operand("assignment", .text, "A name, = and a value", .repeatable)],
        traits: [.takesOnlyWords, .expandsItself], examples: ["let topic = congress", "nyt search $topic"],
        check: { operands, check in check.define(try assignment(in: operands.call).name) },
        action: .run { operands, context in
            let (name, words) = try assignment(in: operands.call)
            if !context.session.isInteractive, let given = context.settings.variables[name],
                words.allSatisfy(\.expansions.isEmpty), words.compactMap(\.literal).joined(separator: " ") != given
            {
                context.reporter.warn("`let \(name)` replaces the value from --var; remove that line to use it")
            }
            try context.define(name) { .text(try words.map { try context.expand($0) }.joined(separator: " ")) }
        })

    private static func assignment(in call: Call) throws -> (name: String, value: [Word]) {
        let words = call.bindings.flatMap(\.words)
        guard let position = words.prefix(2).firstIndex(where: { $0.bare.contains("=") }),
            let (before, _, after) = words[position].split(at: "=", greedy: false),
            before.parts.isEmpty == (position == 1),
            let name = (position == 0 ? before : words[0]).literal
        else { throw Failure.mistake("write it as `let NAME = VALUE`", at: words.covering ?? call.span) }
        let value = (after.parts.isEmpty ? [] : [after]) + words[(position + 1)...]
        guard !value.isEmpty else {
            throw Failure.mistake("a value is missing after =; '' is the empty one", at: words[position].span)
        }
        do { return (try name.checkedAsVariableName(), value) } catch { throw Failure(error, at: words[0].span) }
    }
}
