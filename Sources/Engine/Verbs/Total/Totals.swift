import Checker
import Failures
import JSON
import Language
import ModuleKit
import Rows
import Runtime
import Values

extension Verb {
    static let sum: Verb = total(
        .sum, "Add up the values, exactly", example: "github repos mira-example | sum stargazers_count")
    static let mean: Verb = total(
        .mean, "Give the values' mean", example: "nyt archive 2025 12 | mean word_count by news_desk")
    static let median: Verb = total(
        .median, "Give the middle value", example: "github repos mira-example | median stargazers_count")
    static let minimum: Verb = total(
        .min, "Give the least number or the earliest date", example: "github repos mira-example | min pushed_at")
    static let maximum: Verb = total(
        .max, "Give the greatest number or the latest date",
        example: "github repos mira-example | max stargazers_count by language")

    static let stats: Verb = .init(
        name: "stats", summary: "Give the count, sum, mean, median, min and max", notes: totalsNotes,
        usage: "stats PATH [by PATH…]",
        parameters: [totalsParameter], traits: [.reshapes, .takesOnlyWords],
        examples: ["github repos mira-example | stats stargazers_count by language"],
        plan: { operands, _ in
            try checkTotal(operands)
            return .transform { stage in
                .rows(try await totals(Tally.Statistic.allCases, of: stage.input.take(.wholeList), in: stage))
            }
        })

    private static let totalsNotes: String =
        "Empty values are skipped, and an array counts with each element. Other text is a mistake that names its row. "
        + "With `by`, there is a row for each group, the largest first."

    private static let totalsParameter: Parameter = .operand(
        "path", .init("path", shape: .path, suggestions: ["by"]), "The values, and after `by` what to group them by",
        [.required, .repeatable])

    private static func total(_ statistic: Tally.Statistic, _ summary: String, example: String) -> Verb {
        Verb(
            name: statistic.rawValue, summary: summary,
            notes: totalsNotes + " Without it, the answer is a bare value, as that of `count` is.",
            usage: "\(statistic.rawValue) PATH [by PATH…]", parameters: [totalsParameter],
            traits: [.streamsRows, .givesAnswer, .takesOnlyWords, .openToAssistants], examples: [example],
            plan: { operands, _ in
                try checkTotal(operands)
                return .transform { stage in
                    guard stage.operands.values.count == 1 else {
                        return .rows(try await totals([statistic], of: stage.input.take(.wholeList), in: stage))
                    }
                    return .answer(
                        try await totals([statistic], of: stage.input.peek(.wholeList), in: stage), shownAs: .value)
                }
            })
    }

    private static func checkTotal(_ operands: Operands) throws {
        let words = operands.call.operandWords
        let isGrouped = words.count > 2 && words[1].keyword?.lowercased() == "by"
        guard words.count > 1, !isGrouped else { return }
        throw Failure(UsageProblem.wrongForm(usage: operands.call.verb?.fullUsage ?? ""), at: words[1].span)
    }

    /// A row for each group, or one row if there is no `by`.
    private static func totals(_ statistics: [Tally.Statistic], of rows: RowStream, in stage: Invocation) async throws
        -> Batch
    {
        let columns = stage.columns("path")
        // The second word is `by`.
        let (value, keys) = (columns[0], Array(columns.dropFirst(2)))
        var groups = Groups(keyColumns: keys.count, startingWith: Tally(statistics))
        let last = try await rows.scanTuples(keys: keys, value: value) { tuples, reading, rowsBefore in
            let (cells, positions) = (tuples.columns[keys.count], groups.positions(of: tuples))
            for tuple in positions.indices {
                do { try groups.states[positions[tuple]].add(cells[tuple], readAs: reading) } catch {
                    throw Failure(wrapping: error, at: value.span).within(.row(rowsBefore + tuples.rows[tuple] + 1))
                }
            }
        }
        try stage.input.checker.check(last.provenance.entering((keys + [value]).map(\.path)), for: .wholeList)
        return try groups.summary(
            by: keys, named: statistics.map(\.rawValue), readAs: value.reading.kind == .dates ? value.reading : nil,
            after: last, in: stage
        ) { tally, cells in for statistic in statistics { tally.append(statistic, to: cells) } }
    }
}
