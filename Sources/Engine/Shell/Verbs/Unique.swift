import JSON
import ModuleKit
import Text

extension Verb {
    static let unique: Verb = .init(
        name: "unique", summary: "Keep the first row for each value",
        parameters: [.operand("path", .path, "What must differ")],
        traits: .makesResults, examples: ["github repos mira-example | unique language"],
        action: .run { operands, context in
            let path = try context.results().path(operands.required("path"))
            let results = try context.resultsSoFar()
            try context.produce(results.reshaped(results.rows.distinct { $0.json[path: path].identity }, by: "unique"))
        })
}
