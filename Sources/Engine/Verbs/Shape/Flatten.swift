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
            return .rows(
                try stage.input.take().settling([column]).expanding(by: "flatten") {
                    try addRows(of: $0, at: column, to: $1)
                })
        })

    private static func addRows(of row: JSON, at column: Column, to builder: JSONBuilder) throws -> Int {
        let value = column.cell(in: row)
        guard value.kind == .array else {
            if value.kind != .null { builder.add(row) }
            return value.kind == .null ? 0 : 1
        }
        guard let place = column.path.onlyValue(in: row) else {
            throw Failure(RowProblem.pathThroughArray(column.path.description), at: column.span)
        }
        let elements = value.elements
        for element in elements { builder.add(row, replacing: place) { builder.add(element) } }
        return elements.count
    }
}
