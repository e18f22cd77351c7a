import Checker
import JSON
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let count: Verb = .init(
        name: "count", summary: "Print the number of rows",
        notes: "Before another stage, it gives one row with `count`.",
        traits: [.streamsRows, .givesAnswer, .openToAssistants], examples: ["nyt search congress --all | count"],
        action: .transform { stage in
            var count = 0
            let last = try await stage.input.peek().scan { count += $0.rows.count }
            return .answer(
                last.summarized(as: [["count": JSON(count)]], columns: ["count"], by: "count"), shownAs: .value)
        })

    static let countBy: Verb = .init(
        name: "count by", summary: "Count the rows for each value",
        notes: "It makes rows of the values and their count, largest first. An array counts once for each element.",
        parameters: [.operand("path", .path, "What to group by", [.required, .repeatable])], traits: .reshapes,
        examples: ["github repos mira-example --all | count by language"],
        action: .transform { stage in
            let paths = stage.paths("path")
            var groups = Groups(startingWith: 0)
            let last = try await stage.input.take().scan(needing: paths) { page in
                for path in paths { path.warnOfArrayAsText(sampling: page, to: stage.notices) }
                var reader = TupleReader(paths.map(\.path))
                defer { reader.warnOfDoubt(to: stage.notices) }
                for row in page.rows {
                    reader.forEachTuple(in: row.json) { key in groups.states[groups.position(of: key[...])] += 1 }
                }
            }
            groups.warnOfKeysSpeltAlike(to: stage.notices)
            let columns = keyColumns(paths, besides: ["count"]) + ["count"]
            let records = zip(groups.keys, groups.states).sorted { $0.1 > $1.1 }.map { key, count in
                JSON(object: Array(zip(columns, key + [JSON(count)])))
            }
            return .rows(last.summarized(as: records, columns: columns, by: "count by"))
        })

    /// The names of the columns that hold a group's key. One that a total's column has taken is called `value`.
    static func keyColumns(_ paths: [NamedPath], besides totals: [String]) -> [String] {
        var taken = Set(totals)
        return paths.map { path in
            var name = totals.contains(path.path.description) ? "value" : path.path.description
            while !taken.insert(name).inserted { name += "_" }
            return name
        }
    }
}
