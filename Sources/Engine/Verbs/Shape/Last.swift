import Checker
import JSON
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let last: Verb = .init(
        name: "last", summary: "Keep the last rows", parameters: [.rowCount], traits: .reshapes,
        examples: ["nyt top | last 2"],
        action: .transform { stage in
            let count = stage.operands.required("n").value.integer ?? 0
            var kept: ArraySlice<any Model> = []
            var formerKeys: [JSONPath] = []
            var last = try await stage.input.take().scan { page in
                if count == 0, formerKeys.isEmpty { formerKeys = page.columns }
                kept += page.rows
                // Trimmed only now and then, so that a row is copied about once.
                if kept.count / 2 > count { kept = ArraySlice(Array(kept.suffix(count))) }
            }
            if count == 0 { last.formerKeys = formerKeys }
            return .rows(last.reshaped(Array(kept.suffix(count)), by: "last"))
        })
}
