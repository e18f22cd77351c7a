import Checker
import Failures
import JSON
import Rows
import Runtime

extension Verb {
    static let flatten: Verb = .init(
        name: "flatten", summary: "Make a row for each element of an array",
        notes:
            "The element takes the array's place. An empty array or null gives no row, and any other value keeps its row.",
        parameters: [.operand("path", .path, "The array")], traits: .reshapes,
        examples: ["nyt archive 2025 12 | flatten keywords | count by keywords.name keywords.value"],
        action: .transform { stage in
            let path = stage.operands.required("path")
            let column = Column(JSONPath(path.text), at: path.span)
            let rows = try stage.input.take().settling([column]).map { batch in
                var entered = batch
                entered.provenance = batch.provenance.entering([column.path])
                return entered
            }
            return .rows(
                rows.expanding(by: "flatten") { batch in
                    { [column = column.current] builder in
                        { try addRows(of: batch.rows[$0].json, at: column, to: builder) }
                    }
                })
        })

    private static func addRows(of row: JSON, at column: SettledColumn, to builder: JSONBuilder) throws -> Int {
        let place = column.path.onlyValue(in: row)
        if let place, place.kind == .array { return builder.add(row, replacing: place, withEachOf: place) }
        let value = column.cell(in: row)
        guard value.kind == .array else {
            if value.kind != .null { builder.add(row) }
            return value.kind == .null ? 0 : 1
        }
        guard let place else {
            throw Failure(RowProblem.pathThroughArray(column.path.description), at: column.span)
        }
        // A sheet has the array as text.
        return builder.add(row, replacing: place, withEachOf: value)
    }
}
