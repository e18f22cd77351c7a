import Checker
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let skip: Verb = .init(
        name: "skip", summary: "Drop the first rows", parameters: [.rowCount], traits: .reshapes,
        examples: ["nyt top | skip 1"],
        action: .transform { stage in
            var toSkip = stage.operands.required("n").value.integer ?? 0
            let rows = try stage.input.take().map { page in
                defer { toSkip = max(toSkip - page.rows.count, 0) }
                return page.reshaped(Array(page.rows.dropFirst(toSkip)), by: "skip")
            }
            return .rows(rows)
        })
}
