import Checker
import Failures
import JSON
import Language
import ModuleKit
import Rows
import Runtime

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
        examples: ["github repos mira-example | stats stargazers_count by language"], check: checkTotal,
        action: .transform { stage in
            .rows(try await totals(Tally.Statistic.allCases, of: stage.input.take(), in: stage))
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
            check: checkTotal,
            action: .transform { stage in
                guard stage.operands.values.count == 1 else {
                    return .rows(try await totals([statistic], of: stage.input.take(), in: stage))
                }
                return .answer(try await totals([statistic], of: stage.input.peek(), in: stage), shownAs: .value)
            })
    }

    @Sendable private static func checkTotal(_ operands: Operands, _: inout ScriptCheck) throws {
        let words = operands.call.operandWords
        let isGrouped = words.count > 2 && words[1].keyword?.lowercased() == "by"
        guard words.count > 1, !isGrouped else { return }
        throw Failure(UsageProblem.wrongForm(usage: operands.call.verb?.fullUsage ?? ""), at: words[1].span)
    }

    /// A row for each group, or one row if there is no `by`.
    private static func totals(_ statistics: [Tally.Statistic], of rows: RowStream, in stage: Invocation) async throws
        -> Results
    {
        let paths = stage.paths("path")
        // The second word is `by`.
        let (value, keys) = (paths[0], Array(paths.dropFirst(2)))
        var groups = Groups(startingWith: Tally(statistics))
        if keys.isEmpty { _ = groups.position(of: []) }
        var rowsBefore = 0
        let last = try await rows.scan(needing: [value] + keys) { page in
            for key in keys { key.warnOfArrayAsText(sampling: page, to: stage.notices) }
            var reader = TupleReader((keys + [value]).map(\.path), endsInValue: true)
            try groups.add(page.rows, after: rowsBefore, value: value, readBy: &reader, zone: stage.calendar.zone)
            reader.warnOfDoubt(to: stage.notices)
            rowsBefore += page.rows.count
        }
        groups.warnOfKeysSpeltAlike(to: stage.notices)
        let names = statistics.map(\.rawValue)
        let columns = keyColumns(keys, besides: names) + names
        let totals = zip(groups.keys, groups.states).map { key, tally in key + statistics.map(tally.result) }
        let sizes = totals.map { Comparand($0[keys.count], zone: stage.calendar.zone) }
        let largestFirst = SortKey(path: value, isDescending: true)
        let order = totals.indices.sorted { largestFirst.order(sizes[$0], sizes[$1]) == true }
        return last.summarized(
            as: order.map { JSON(object: Array(zip(columns, totals[$0]))) }, columns: columns, by: stage.call.name)
    }
}

extension Groups<Tally> {
    fileprivate mutating func add(
        _ rows: [any Model], after rowsBefore: Int, value: NamedPath, readBy reader: inout TupleReader, zone: Zone
    ) throws {
        let path = value.path
        for (position, row) in rows.enumerated() {
            do {
                try reader.forEachTuple(in: row.json) { tuple in
                    try states[self.position(of: tuple.dropLast())].add(tuple[tuple.count - 1], at: path, zone: zone)
                }
            } catch {
                throw Failure(wrapping: error, at: value.span).within(.row(rowsBefore + position + 1))
            }
        }
    }
}
