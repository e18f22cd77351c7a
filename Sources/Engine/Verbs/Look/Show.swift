import Checker
import Failures
import JSON
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let show: Verb = .init(
        name: "show", summary: "Print the results again, a row as a card, or what is inside it",
        notes:
            "With a path or --full, it prints a tree. Before another stage, it gives the rows or the parts that it names.",
        usage: "show [N…] [PATH]",
        parameters: [
            .operand("n", .rowNumbersOrPath, "A row's number, or a range such as 1-3; then a path", .repeatable)
        ], options: ["full"],
        traits: [.givesAnswer, .openToAssistants],
        examples: ["nyt search congress | show 3", "show 3 headline", "show 1 --full", "show"],
        action: .transform { stage in
            var results = try await stage.input.all(.anyRows)
            let isFull = stage.operands.hasFlag("full")
            guard !stage.operands.values.isEmpty || isFull else { return .sameRows }
            let paths = stage.operands.values.filter { $0.rowNumbers == nil }
            guard paths.count <= 1 else {
                throw Failure(UsageProblem.wrongForm(usage: "show [N…] [PATH]"), at: paths[1].span)
            }
            let rows = try results.rows(numbered: stage.operands.values.filter { $0.rowNumbers != nil }).map(\.row)
            results.provenance.shortfall = nil
            guard let path = try paths.first.map({ try results.path($0.text, at: $0.span) }) else {
                return .answer(results.reshaped(rows, by: "show"), shownAs: isFull ? .trees : .cards)
            }
            return .answer(Batch(records: rows.map { $0.json[path: path] }), shownAs: .trees)
        })
}

extension Parameter {
    static let rowNumbers: Parameter = .operand("n", .rowNumbers, "A row's number, or a range such as 1-3", .repeatable)
}

extension Operand {
    fileprivate var rowNumbers: ClosedRange<Int>? {
        if case .rowNumbers(let numbers) = value.meaning { numbers } else { nil }
    }
}

extension Batch {
    /// The rows that operands of the kind `rowNumbers` name. With no operand, the only row.
    func rows(numbered operands: [Operand]) throws -> [(number: Int, row: Row, span: Span?)] {
        guard !operands.isEmpty else {
            guard rows.count <= 1 else { throw Failure(RowProblem.whichRow(count: rows.count)) }
            return [(1, try row(1, at: nil), nil)]
        }
        return try operands.flatMap { operand -> [(Int, Row, Span?)] in
            guard let numbers = operand.rowNumbers else { return [] }
            // The ends are looked at first, so that a huge range is refused before it is walked.
            for end in [numbers.lowerBound, numbers.upperBound] { _ = try row(end, at: operand.span) }
            return numbers.map { ($0, rows[$0 - 1], operand.span) }
        }
    }
}
