import Checker
import JSON
import ModuleKit
import Rows
import Runtime
import Values

extension Verb {
    static let count: Verb = .init(
        name: "count", summary: "Print the number of rows",
        notes: "Before another stage, it gives one row with `count`.",
        traits: [.streamsRows, .givesAnswer, .openToAssistants], examples: ["nyt search congress --all | count"],
        action: .transform { stage in
            var count = 0
            let last = try await stage.input.peek(.wholeList).scan { count += $0.rows.count }
            return .answer(
                last.summarized(as: [["count": JSON(count)]], columns: ["count"], by: "count"), shownAs: .value)
        })

    static let countBy: Verb = .init(
        name: "count by", summary: "Count the rows for each value",
        notes: "It makes rows of the values and their count, largest first. An array counts once for each element.",
        parameters: [.operand("path", .path, "What to group by", [.required, .repeatable])], traits: .reshapes,
        examples: ["github repos mira-example --all | count by language"],
        action: .transform { stage in
            let columns = stage.columns("path")
            var groups = Groups(keyColumns: columns.count, startingWith: 0)
            let last = try await stage.input.take(.wholeList).scanTuples(keys: columns) { tuples, _, _ in
                for position in groups.positions(of: tuples) { groups.states[position] += 1 }
            }
            try stage.input.checker.check(last.provenance.entering(columns.map(\.path)), for: .wholeList)
            return .rows(
                try groups.summary(by: columns, named: ["count"], after: last, in: stage) { $1.append(Number($0)) })
        })
}
