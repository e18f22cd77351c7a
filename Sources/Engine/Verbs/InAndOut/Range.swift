import Checker
import Failures
import JSON
import ModuleKit
import Rows
import Runtime
import Text

extension Verb {
    static let range: Verb = .init(
        name: "range", summary: "Make a row for each whole number or day",
        notes: "Each row is {\"value\": …}, and both ends are included.",
        parameters: [.operand("from", .text, "The first"), .operand("to", .text, "The last")],
        traits: [.makesResults, .openToAssistants],
        examples: ["range 1 3", "range 2024-02-28 2024-03-01"],
        check: { operands, _ in if operands.isComplete { _ = try ValueRange(operands) { .current } } },
        action: .transform { stage in
            let range = try ValueRange(stage.operands, today: stage.calendar.today)
            var offsets = 0..<range.count
            let rows = RowStream {
                let page = offsets.prefix(ValueRange.pageSize)
                offsets = offsets.dropFirst(page.count)
                var results = Results(records: page.map { ["value": range.value($0)] }, columns: ["value"])
                results.isLast = offsets.isEmpty
                results.origin = "range"
                return results
            }
            return .rows(rows)
        })
}

/// The whole numbers or the days from one end to the other.
private struct ValueRange {
    static let pageSize: Int = 10_000
    private static let limit: Int = 10_000_000

    let count: Int
    /// The value so many steps from the first.
    let value: (Int) -> JSON

    init(_ operands: Operands, today: () -> Day) throws {
        let ends = [operands.required("from"), operands.required("to")]
        let numbers = ends.compactMap { Int($0.text.withASCIIDigits) }
        let days = ends.compactMap { try? Day($0.text, today: today) }
        let steps: Int128
        if numbers.count == 2 {
            steps = Int128(numbers[1]) - Int128(numbers[0])
            value = { JSON(numbers[0] + $0) }
        } else if days.count == 2 {
            steps = Int128(days[1].daysSince1970 - days[0].daysSince1970)
            value = { JSON(days[0].adding(days: $0)?.description) }
        } else {
            throw Failure(
                ValueProblem.badRange(from: ends[0].text, to: ends[1].text), at: operands.call.operandWords.covering)
        }
        guard steps < Self.limit else { throw Failure(ValueProblem.rangeTooLong(limit: Self.limit), at: ends[1].span) }
        count = Int(max(steps + 1, 0))
    }
}
