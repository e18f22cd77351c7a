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
            var isFull = false
            let input = try stage.input.take()
            input.expectToStop(after: room)
            let rows = RowStream(after: input, passingStopOn: false) {
                guard !isFull, let batch = try await input.next() else { return nil }
                var taken = try batch.keeping(Array(batch.rows.prefix(room)), by: "take")
                room -= taken.rows.count
                isFull = room == 0
                guard isFull else { return taken }
                // These rows are all that was asked for, whatever else the API has.
                taken.provenance.shortfall = nil
                try await input.stop()
                return taken
            }
            return .rows(rows)
        })
}

extension Parameter {
    static let rowCount: Parameter = .operand("n", .integer(min: 0), "How many")
}
