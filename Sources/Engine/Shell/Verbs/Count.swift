import JSON
import ModuleKit
import Platform

extension Verb {
    static let count: Verb = .init(
        name: "count", summary: "Print the number of rows", examples: ["nyt search congress --all | count"],
        action: .run { _, context in
            let count = try context.resultsSoFar().rows.count
            if context.isLastStage { try context.printer.write { try $0.line(String(count)) } }
        })

    static let countBy: Verb = .init(
        name: "count by", summary: "Count the rows for each value",
        notes: "It makes rows of the value and its count, largest first. An array counts once for each element.",
        parameters: [.operand("path", .path, "What to group by")], traits: .makesResults,
        examples: ["github repos mira-example --all | count by language"],
        action: .run { operands, context in
            let path = try context.results().path(operands.required("path"))
            var groups: [(value: JSON, count: Int)] = []
            var positions: [String: Int] = [:]
            for row in try context.resultsSoFar().rows {
                let values = path.values(in: row.json)
                // An empty array has no element to count, while a missing value counts as an empty one.
                for value in values.isEmpty && !path.reachesArray(in: row.json) ? [.null] : values {
                    let identity = value.identity
                    let position = positions[identity] ?? groups.count
                    if position == groups.count {
                        positions[identity] = position
                        groups.append((value, 0))
                    }
                    groups[position].count += 1
                }
            }
            let label = path.description == "count" ? "value" : path.description
            let rows = groups.sorted { $0.count > $1.count }.map {
                JSON(object: [(label, $0.value), ("count", JSON($0.count))])
            }
            var results = Results(records: rows, columns: [JSONPath(key: label), "count"])
            results.sequel = .reshaped(by: "count by")
            try context.produce(results)
        })
}
