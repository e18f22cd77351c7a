import Checker
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let take: Verb = .init(
        name: "take", summary: "Keep the first rows", notes: "Once it has them, no more pages are fetched.",
        parameters: [.rowCount], traits: .reshapes, examples: ["nyt top | take 3"],
        action: .transform { stage in
            var room = stage.operands.required("n").value.integer ?? 0
            let input = try stage.input.take(needsAll: false)
            input.expectToStop(after: room)
            let rows = RowStream(after: input) {
                let page = try await input.next() ?? Results([])
                var taken = page.reshaped(Array(page.rows.prefix(room)), by: "take")
                room -= taken.rows.count
                guard room == 0 else { return stage.input.warningIfPartial(taken) }
                // The first rows of a page are the first rows of all pages.
                if page.hasMorePages || page.isRenamed || !page.isLast { taken.shortfall = nil }
                taken.isLast = true
                try await input.stop()
                return taken
            }
            return .rows(rows)
        })
}

extension Parameter {
    static let rowCount: Parameter = .operand("n", .integer(min: 0), "How many")
}
