import JSON
import Language
import ModuleKit

extension Verb {
    static let `where`: Verb = .init(
        name: "where", summary: "Keep the rows that pass a test",
        notes:
            "The operators are = != < <= > >=, and ~ for \"contains\" in any letter case. Numbers compare exactly, "
            + "also in strings. "
            + "Dates compare as dates, and one with no time is that whole local day. What is missing, "
            + "null or \"\" equals '' "
            + "and passes no ordering test. An array passes if any element does.",
        usage: "where PATH OP VALUE",
        parameters: [.operand("test", .path, "A path, an operator and a value", .repeatable)],
        traits: [.takesOnlyWords, .expandsItself, .makesResults],
        examples: [
            "github repos mira-example | where stargazers_count >= 100",
            "nyt search congress | where headline.main ~ senate",
        ],
        check: { operands, _ in _ = try Comparison(operands.call) },
        action: .run { operands, context in
            let comparison = try Comparison(operands.call)
            let results = try context.results()
            let path = try results.path(context.expand(comparison.left), at: comparison.left.span)
            let condition = Condition(
                comparison.operator, try context.expand(comparison.right), session: context.session)
            let rows = try context.resultsSoFar().rows.filter { try condition.holds(for: path.values(in: $0.json)) }
            if rows.isEmpty,
                let mismatch = condition.mismatch(with: results.rows.lazy.flatMap { path.values(in: $0.json) })
            {
                guard !mismatch.isSlip else { throw Failure.mistake(mismatch.reason, at: comparison.right.span) }
                context.reporter.warn(mismatch.reason)
            }
            try context.produce(results.reshaped(rows, by: "where"))
        })
}
