import Checker
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let last: Verb = .init(
        name: "last", summary: "Keep the last rows", parameters: [.rowCount], traits: .reshapes,
        examples: ["nyt top | last 2"],
        action: .transform { stage in
            let count = stage.operands.required("n").value.integer ?? 0
            var kept: ArraySlice<Row> = []
            // With no row left, a header is still made of the keys.
            let input = try stage.input.take().map { count == 0 ? $0.reshaped([], by: "last") : $0 }
            let last = try await input.scan { batch in
                kept += batch.rows
                // Trimmed only now and then, so that a row is copied about once.
                if kept.count / 2 > count { kept = ArraySlice(Array(kept.suffix(count))) }
            }
            return .rows(last.reshaped(Array(kept.suffix(count)), by: "last"))
        })
}
