import Checker
import Failures
import ModuleKit
import Runtime

extension Verb {
    static let exit: Verb = .init(
        name: "exit", summary: "Leave the shell, or end the script",
        parameters: [.operand("status", .integer(min: 0, max: 255), "The exit status (0)", [])], examples: ["exit"],
        action: .transform { stage in
            throw Stop.exit(ExitStatus(code: Int32(stage.operands["status"]?.value.integer ?? 0)))
        })
}
