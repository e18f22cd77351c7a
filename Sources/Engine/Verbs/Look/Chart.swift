import Checker
import Essentials
import Failures
import JSON
import Language
import ModuleKit
import Rows
import Runtime
import Time
import Values

extension Verb {
    private static let chartUsage: String = "chart [PATH | X Y [by PATH]]"

    static let chart: Verb = .init(
        name: "chart", summary: "Draw bars, a histogram or lines over time",
        notes:
            "With one path, it counts the values, or makes a histogram of numbers. With two, each row is a bar, or a point on a line if X is a date and the rows are many. "
            + "Alone, it takes the last column of numbers, and the first other column.",
        usage: chartUsage,
        parameters: [
            .operand("path", .path, "What to count; or X and Y, and after `by` what tells the lines apart", .repeatable)
        ],
        traits: [.openToAssistants, .takesOnlyWords],
        examples: [
            "nyt archive 2024 4 | count by section_name | chart",
            "github repos mira-example | chart name stargazers_count", "chart language",
            "nyt archive 2025 12 | chart word_count",
        ],
        plan: { operands, _ in
            let words = operands.call.operandWords
            guard words.count <= 2 || (words.count == 4 && words[2].keyword?.lowercased() == "by") else {
                throw Failure(UsageProblem.wrongForm(usage: chartUsage))
            }
            return .transform { stage in
                let results = try await stage.input.all()
                guard !results.rows.isEmpty else {
                    stage.notices.note("No rows.")
                    return .text(.lines([]))
                }
                let data = ChartData(results, survey: stage.expander.survey, zone: stage.calendar.zone)
                let named = try stage.operands.values.enumerated().filter { $0.offset != 2 }.map {
                    try data.column($1.text, at: $1.span)
                }
                if named.count == 1 { return .text(.chart(try data.distribution(of: named[0]))) }
                let (x, y) = try named.isEmpty ? data.likeliestAxes() : (named[0], named[1])
                return .text(try data.drawing(of: y, over: x, by: named.dropFirst(2).first))
            }
        })
}
