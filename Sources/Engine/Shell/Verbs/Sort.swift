import JSON
import ModuleKit
import Platform

extension Verb {
    static let sort: Verb = .init(
        name: "sort", summary: "Order the rows",
        notes:
            "Equal rows keep their order, and empty values come last. Text is ordered without regard to letter case.",
        usage: "sort PATH [desc]",
        parameters: [
            .operand("path", .path, "What to order by"),
            .operand("direction", direction, "desc puts the largest first", []),
        ],
        traits: .makesResults, examples: ["github repos mira-example | sort stargazers_count desc"],
        action: .run { operands, context in
            let path = try sortPath(operands.required("path"), in: context.results())
            let results = try context.resultsSoFar()
            let clock = context.host.clock
            let keys = results.rows.map { Comparand(path.values(in: $0.json).first ?? .null, zone: clock.zone) }
            if let text = keys.lazy.compactMap({ $0.ambiguousDate ?? $0.ambiguousNumber }).first {
                context.reporter.warn(
                    "`\(text)` is ambiguous, so it is sorted as text; a date needs its year first, "
                        + "and a number no comma"
                )
            }
            let isDescending = operands["direction"]?.text == "desc"
            let filled = keys.indices.filter { keys[$0] != .empty }.sorted {
                isDescending ? keys[$1] < keys[$0] : keys[$0] < keys[$1]
            }
            let order = filled + keys.indices.filter { keys[$0] == .empty }
            try context.produce(results.reshaped(order.map { results.rows[$0] }, by: "sort"))
        })

    private static let direction: Parameter.Kind = .init("asc, desc", suggestions: ["asc", "desc"]) {
        text, _ in
        guard let direction = ["asc", "desc"].matching(text) else {
            throw InvalidArgument("`\(text)` is not asc or desc; write `sort PATH` or `sort PATH desc`")
        }
        return direction
    }

    /// Other tools write the largest first as `-PATH`.
    private static func sortPath(_ operand: Operand, in results: Results) throws -> JSONPath {
        do {
            return try results.path(operand)
        } catch var failure as Failure where operand.text.hasPrefix("-") {
            failure.suggestion = failure.suggestion.map { $0 + " desc" }
            throw failure
        }
    }
}
