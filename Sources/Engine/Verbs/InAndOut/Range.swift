import Checker
import Failures
import JSON
import ModuleKit
import Rows
import Runtime
import Text
import Values

extension Verb {
    static let range: Verb = .init(
        name: "range", summary: "Make a row for each whole number or day",
        notes: "Each row is {\"value\": …}, and both ends are included.",
        parameters: [.operand("from", .text, "The first"), .operand("to", .text, "The last")],
        traits: [.makesResults, .openToAssistants],
        examples: ["range 1 3", "range 2024-02-28 2024-03-01"],
        plan: { operands, _ in
            if operands.isComplete { _ = try ValueRange(operands) { .current } }
            return .transform { stage in
                let range = try ValueRange(stage.operands, today: stage.calendar.today)
                var offsets = 0..<range.count
                var isFirst = true
                let rows = RowStream {
                    guard exchange(&isFirst, with: false) || !offsets.isEmpty else { return nil }
                    let batch = offsets.prefix(ValueRange.batchSize)
                    offsets = offsets.dropFirst(batch.count)
                    let builder = JSONBuilder()
                    let key = builder.key("value")
                    for offset in batch {
                        builder.addObject {
                            builder.add(key)
                            range.value(offset).withBytes { builder.add(Cell(range.kind, $0)) }
                        }
                    }
                    return Batch(records: try builder.finish(), columns: ["value"], origin: "range")
                }
                return .rows(rows)
            }
        })
}

/// The whole numbers or the days from one end to the other.
private struct ValueRange {
    static let batchSize: Int = 10_000
    private static let limit: Int = 10_000_000

    let count: Int
    /// The value so many steps from the first.
    let value: (Int) -> String
    let kind: JSON.Kind

    init(_ operands: Operands, today: () -> Day) throws {
        let ends = [operands.required("from"), operands.required("to")]
        let numbers = ends.compactMap { Int($0.text.withASCIIDigits) }
        let days = ends.compactMap { try? Day($0.text, today: today) }
        let steps: Int128
        if numbers.count == 2 {
            steps = Int128(numbers[1]) - Int128(numbers[0])
            (value, kind) = ({ String(numbers[0] + $0) }, .number)
        } else if days.count == 2 {
            steps = Int128(days[1].daysSince1970 - days[0].daysSince1970)
            (value, kind) = ({ days[0].adding(days: $0)?.description ?? "" }, .string)
        } else {
            throw Failure(
                VerbProblem.badRange(from: ends[0].text, to: ends[1].text), at: operands.call.operandWords.covering)
        }
        guard steps < Self.limit else { throw Failure(VerbProblem.rangeTooLong(limit: Self.limit), at: ends[1].span) }
        count = Int(max(steps + 1, 0))
    }
}
