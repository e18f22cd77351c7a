import Checker
import Runtime

extension Verb {
    static let source: Verb = .init(
        name: "source", summary: "Run a script in this session", notes: "It shares the results and the variables.",
        parameters: [.operand("file", .file, "The script")],
        examples: ["nyt top | take 3", "transcript news.txt", "source news.txt"],
        check: { operands, check in check.include(operands["file"]?.text) },
        action: .reachOut { stage, gate in
            // Options on this line were for this line. Without any, what the script `set` stays.
            try await gate.runScript(
                named: stage.operands.required("file"), keepingSettings: stage.call.options.isEmpty)
            return .nothing
        })
}
