import ModuleKit

extension Verb {
    static let show: Verb = .init(
        name: "show", summary: "Print the results again, or one row as a card",
        parameters: [.operand("n", .rowNumbers, "A row's number, or a range such as 1-3", .repeatable)],
        examples: ["nyt top | show 3", "show"],
        action: .run { operands, context in
            var results = try context.results()
            guard !operands.values.isEmpty else {
                if context.isLastStage { try context.printer.print(results) }
                return
            }
            results.rows = try results.rows(numbered: operands.values).map(\.row)
            guard context.isLastStage else { return }
            guard context.settings.output == .table else {
                results.isRecord = results.rows.count == 1
                return try context.printer.printRows(of: results)
            }
            try context.printer.printCards(results.rows)
        })
}
