import ModuleKit

extension Verb {
    static let exit: Verb = .init(
        name: "exit", summary: "Leave the shell, or end the script",
        parameters: [.operand("status", .integer(min: 0, max: 255), "The exit status (0)", [])], examples: ["exit"],
        action: .run { operands, _ in throw Stop.exit(ExitStatus(code: Int32(operands["status"]?.number ?? 0))) })
}
