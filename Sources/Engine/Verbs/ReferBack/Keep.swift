import Checker
import Rows
import Runtime
import Text

extension Verb {
    static let keep: Verb = .init(
        name: "keep", summary: "Give the results a name",
        notes: "`use NAME` returns to them, and $NAME.3.login is a field in them.",
        parameters: [.operand("name", .variableName, "Letters, digits and _")], traits: .openToAssistants,
        examples: ["github search users tom | keep toms", "echo $toms.3.login"],
        plan: { operands, planner in

            if let name = operands["name"] { planner.define(name.text) } else { planner.suspend() }

            return .remember { stage, memory in
                let name = stage.operands.required("name").text
                try await memory.define(name) {
                    let results = try await stage.input.all(.anyRows)
                    stage.notices.noteAtPrompt("Kept \(results.rows.count.counted("row")) as \(name).")
                    return .results(results)
                }
                return .nothing
            }
        })
}
