import Checker
import Formats
import ModuleKit
import Runtime

extension Verb {
    static let to: Verb = .init(
        name: "to", summary: "Give the rows as text, for a program or a file",
        notes: "Without it, a program gets the rows as JSON.",
        parameters: [.operand("format", .choice(OutputFormat.allCases.map(\.rawValue)), "Any format of -o")],
        traits: [.streamsRows, .openToAssistants],
        examples: ["github search users tom | fields login | to csv | !sort -r"],
        action: .transform { stage in
            let format = OutputFormat(rawValue: stage.operands.required("format").text) ?? .json
            return .text(.rows(try stage.input.peek(), format))
        })
}
