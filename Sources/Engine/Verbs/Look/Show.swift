import Checker
import Failures
import ModuleKit
import Rows
import Runtime
import Text

extension Verb {
    static let show: Verb = .init(
        name: "show", summary: "Print the results again, or one row as a card",
        notes: "Before another stage, it gives the rows that it names.", parameters: [.rowNumbers],
        traits: [.givesAnswer, .openToAssistants], examples: ["nyt top | show 3", "show"],
        action: .transform { stage in
            var results = try await stage.input.all(.anyRows)
            guard !stage.operands.values.isEmpty else { return .sameRows }
            results = results.reshaped(try results.rows(numbered: stage.operands.values).map(\.row), by: "show")
            results.provenance.shortfall = nil
            return .answer(results, shownAs: .cards)
        })
}

extension Parameter {
    static let rowNumbers: Parameter = .operand("n", .rowNumbers, "A row's number, or a range such as 1-3", .repeatable)
}

extension Batch {
    /// The rows that operands of the kind `rowNumbers` name. With no operand, the only row.
    func rows(numbered operands: [Operand]) throws -> [(number: Int, row: any Model, span: Span?)] {
        guard !operands.isEmpty else {
            guard rows.count <= 1 else { throw Failure(RowProblem.whichRow(count: rows.count)) }
            return [(1, try row(1, at: nil), nil)]
        }
        return try operands.flatMap { operand -> [(Int, any Model, Span?)] in
            guard case .rowNumbers(let numbers) = operand.value.meaning else { return [] }
            // The ends are looked at first, so that a huge range is refused before it is walked.
            for end in [numbers.lowerBound, numbers.upperBound] { _ = try row(end, at: operand.span) }
            return numbers.map { ($0, rows[$0 - 1], operand.span) }
        }
    }
}
