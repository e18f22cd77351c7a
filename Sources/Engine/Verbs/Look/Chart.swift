import Checker
import Failures
import JSON
import ModuleKit
import Rows
import Runtime
import Values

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
        plan: { operands, _ in

            if operands.call.bindings.count == 1 { throw Failure(UsageProblem.wrongForm(usage: "chart [LABEL VALUE]")) }

            return .transform { stage in
                let results = try await stage.input.all()
                guard !results.rows.isEmpty else {
                    stage.notices.note("No rows.")
                    return .text(.lines([]))
                }
                func column(_ path: JSONPath) throws -> Column {
                    try Column(path, at: stage.operands["value"]?.span, survey: stage.expander.survey).settled(
                        by: results)
                }
                func holdsNumbers(_ path: JSONPath) -> Bool { (try? column(path))?.reading.kind == .numbers }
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
                return .text(.chart(try bars(of: results, labelledBy: label, asLongAs: column(value))))
            }
        })

    private static func bars(of results: Batch, labelledBy label: JSONPath, asLongAs column: Column) throws -> [Bar] {
        var units = UnitWatch()
        return try results.rows.enumerated().map { position, row in
            let cell = row.json[path: column.path]
            switch try column.reading.figure(of: cell) {
            case .empty: return Bar(label: row.json[path: label], figure: cell, length: 0)
            case .number(let figure) where figure.number.approximation.isFinite:
                try units.take(figure.unit)
                return Bar(label: row.json[path: label], figure: cell, length: figure.number.approximation)
            default:
                throw Failure(ValueProblem.otherKind(cell.plainText, wanted: .number), at: column.span).within(
                    .row(position + 1))
            }
        }
    }
}
