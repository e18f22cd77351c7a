import Checker
import ModuleKit
import Rows
import Runtime
import Values

extension Verb {
    static let sort: Verb = .init(
        name: "sort", summary: "Order the rows",
        notes:
            "Later paths order the rows that earlier ones leave equal. Equal rows keep their order, and empty values "
            + "come last. Text is ordered without regard to letter case.",
        usage: "sort PATH [asc|desc]…",
        parameters: [
            .operand(
                "path", .init("path", shape: .path, suggestions: ["asc", "desc"]),
                "What to order by; desc after it puts the largest first", [.required, .repeatable])

        ], traits: .reshapes,
        examples: ["github repos mira-example | sort stargazers_count desc", "sort language name desc"],
        action: .transform { stage in
            .rows(RowStream(Sorter(try stage.input.take(), by: sortKeys(in: stage))))
        })

    /// `asc` or `desc` is a direction after a path that has none yet, and otherwise a path.
    private static func sortKeys(in stage: Invocation) -> [SortKey] {
        var keys: [SortKey] = []
        var takesDirection = false
        for operand in stage.operands.values {
            let direction = takesDirection ? ["asc", "desc"].matching(operand.text) : nil
            if direction == nil { keys.append(SortKey(column: stage.column(operand.text, at: operand.span))) }
            if direction == "desc" { keys[keys.count - 1].order = OrderKey(isDescending: true) }
            takesDirection = direction == nil
        }
        return keys
    }
}
