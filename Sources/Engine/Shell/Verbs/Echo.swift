import ModuleKit
import Platform
import Rendering
import Text

extension Verb {
    static let echo: Verb = .init(
        name: "echo", summary: "Print words",
        parameters: [.operand("word", .text, "Text, fields and variables", .repeatable)],
        traits: .takesOnlyWords, examples: ["github search users tom | echo the third is $3.login"],
        action: .run { operands, context in
            guard context.isLastStage else { return }
            try context.printer.write { try $0.line(operands.values.map(\.text).joined(separator: " ").terminalSafe) }
        })
}
