import JSON
import ModuleKit
import Rendering

extension Verb {
    static let chart: Verb = .init(
        name: "chart", summary: "Draw a bar chart",
        notes: "Alone, it takes the last column of numbers, and the first other column as labels.",
        usage: "chart [LABEL VALUE]",
        parameters: [
            .operand("label", .path, "The path of each bar's label", []),
            .operand("value", .path, "The path of its length", []),
        ],
        examples: [
            "nyt archive 2024 4 | count by section_name | chart",
            "github repos mira-example | chart name stargazers_count",
        ],
        check: { operands, _ in
            if operands.call.bindings.count == 1 {
                throw Failure.mistake("chart takes a label and a value, or neither")
            }
        },
        action: .run { operands, context in
            let results = try context.resultsSoFar()
            guard !results.rows.isEmpty else { return context.reporter.note("No rows.") }
            func holdsNumbers(_ path: JSONPath) -> Bool {
                let values = results.rows.lazy.map { $0.json[path: path] }.filter { !$0.isEmpty }
                return !values.isEmpty && values.allSatisfy { $0.double != nil }
            }
            guard let value = try operands["value"].map(results.path) ?? results.columns.last(where: holdsNumbers)
            else {
                throw Failure.mistake(
                    "no column holds numbers",
                    advice: "Name the paths, as in `chart LABEL VALUE`, or `count by` a path first.")
            }
            guard holdsNumbers(value) else {
                throw Failure.mistake("`\(value)` does not hold numbers", at: operands["value"]?.span)
            }
            let label = try operands["label"].map(results.path) ?? results.columns.first { $0 != value } ?? value
            guard context.isLastStage else { return }
            let points = results.rows.map { ($0.json[path: label], $0.json[path: value]) }
            try context.printer.write(Chart(points, style: context.printer.style).write)
        })
}
