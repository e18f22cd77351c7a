import Checker
import Formats
import JSON
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let batch: Verb = .init(
        name: "batch", summary: "Put every N rows into one, for an API that takes many at once",
        notes: "Each row is {\"rows\": […]}. After `fields`, they have only those columns.",
        parameters: [.operand("n", .integer(min: 1), "How many")], traits: .reshapes,
        examples: ["range 1 5 | batch 2 | each post https://api.example.com/bulk docs:=$.rows --print-curl"],
        action: .transform { stage in
            let size = stage.operands.required("n").value.integer ?? 1
            let input = try stage.input.take(.anyRows)
            var (waiting, last, hasEnded) = (ArraySlice<Row>(), Batch([]), false)
            return .rows(
                RowStream(after: input) {
                    guard !hasEnded else { return nil }
                    if let page = try await input.next() {
                        last = page
                        waiting += zip(page.rows, TextFormats.json.asStored(page)).map { $0.replacing(json: $1) }
                    } else {
                        hasEnded = true
                    }
                    var full: [Row] = []
                    while waiting.count >= (hasEnded ? 1 : size) {
                        let members = waiting.prefix(size)
                        full.append(
                            Row(["rows": JSON(array: members.map(\.json))]).carrying(
                                tickets: members.flatMap(\.tickets)))
                        waiting = waiting.dropFirst(size)
                    }
                    waiting = Array(waiting)[...]
                    var batches = last.summarized(as: [], columns: ["rows"], by: "batch")
                    batches.rows = full
                    // They are still a part of a list, which a write must not take for the whole.
                    batches.provenance.shortfall = last.provenance.shortfall
                    return batches
                })
        })
}
