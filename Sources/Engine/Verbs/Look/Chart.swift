import Checker
import Failures
import JSON
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let chart: Verb = .init(
        name: "chart", summary: "Draw a bar chart",
        notes: "Alone, it takes the last column of numbers, and the first other column as labels.",
        usage: "chart [LABEL VALUE]",
        parameters: [
            .operand("label", .path, "The path of each bar's label", []),
            .operand("value", .path, "The path of its length", []),
        ], traits: .openToAssistants,
        examples: [
            "nyt archive 2024 4 | count by section_name | chart",
            "github repos mira-example | chart name stargazers_count",
        ],
        check: { operands, _ in
            if operands.call.bindings.count == 1 { throw Failure(UsageProblem.wrongForm(usage: "chart [LABEL VALUE]")) }
        },
        action: .transform { stage in
            let results = try await stage.input.all()
            guard !results.rows.isEmpty else {
                stage.notices.note("No rows.")
                return .text(.lines([]))
            }
            func holdsNumbers(_ path: JSONPath) -> Bool {
                let values = results.rows.lazy.map { $0.json[path: path] }.filter { !$0.isEmpty }
                return !values.isEmpty && values.allSatisfy { $0.double != nil }
            }
            func path(_ name: String) throws -> JSONPath? {
                try stage.operands[name].map { try results.path($0.text, at: $0.span) }
            }
            guard let value = try path("value") ?? results.columns.last(where: holdsNumbers) else {
                throw Failure(RowProblem.noNumberColumn)
            }
            guard holdsNumbers(value) else {
                throw Failure(RowProblem.notNumbers(path: value.description), at: stage.operands["value"]?.span)
            }
            let label = try path("label") ?? results.columns.first { $0 != value } ?? value
            return .text(.chart(results.rows.map { ($0.json[path: label], $0.json[path: value]) }))
        })
}
