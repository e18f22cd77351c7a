import Checker
import JSON
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let grep: Verb = .init(
        name: "grep", summary: "Keep the rows that have each word somewhere",
        notes: "It looks in every value, shown or not, in any letter case.",
        parameters: [.operand("word", .text, "What to look for", [.required, .repeatable])],
        traits: [.reshapes, .takesOnlyWords],
        examples: ["github repos mira-example | grep tide"],
        action: .transform { stage in
            let words = stage.operands.values.map { Array($0.text.lowercased().utf8) }
            return .rows(
                try stage.input.take().filtered(by: "grep", in: stage, showing: []) { batch in
                    batch.rows.filter { row in words.allSatisfy { row.json.mentions($0) } }
                })
        })
}
