import Checker
import Runtime

extension Verb {
    static let source: Verb = .init(
        name: "source", summary: "Run a script in this session", notes: "It shares the results and the variables.",
        parameters: [.operand("file", .file, "The script")],
        examples: ["nyt top | take 3", "transcript news.txt", "source news.txt"],
        plan: { operands, planner in
            planner.include(operands["file"]?.text)
            // Options on this line were for this line. Without any, what the script `set` stays.
            return .transform { stage in
                .script(named: stage.operands.required("file"), keepsSettings: stage.call.options.isEmpty)
            }
        })
}
