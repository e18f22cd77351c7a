import Checker
import JSON
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let unique: Verb = .init(
        name: "unique", summary: "Keep the first row for each value",
        parameters: [.operand("path", .path, "What must differ", [.required, .repeatable])], traits: .reshapes,
        examples: ["github repos mira-example | unique language"],
        action: .transform { stage in
            let paths = stage.paths("path")
            var seen: Set<String> = []
            let rows = try stage.input.take().map(needing: paths) { page in
                let firsts = page.rows.filter { row in
                    seen.insert(paths.map { row.json[path: $0.path] }.identity).inserted
                }
                return page.reshaped(firsts, by: "unique")
            }
            return .rows(rows)
        })
}
