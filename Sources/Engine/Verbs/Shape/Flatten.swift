import Checker
import Failures
import JSON
import ModuleKit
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
            let named = NamedPath(stage.operands.required("path").text, at: stage.operands.required("path").span)
            let rows = try stage.input.take().map(needing: [named]) { page in
                named.warnOfArrayAsText(in: page.rows, to: stage.notices)
                return page.reshaped(try page.rows.flatMap { try elements(of: $0, at: named) }, by: "flatten")
            }
            return .rows(rows)
        })

    private static func elements(of row: any Model, at named: NamedPath) throws -> [any Model] {
        try Task.checkCancellation()
        let path = named.path
        let value = row.json[path: path]
        guard value.kind == .array else { return value.kind == .null ? [] : [row] }
        // The row without its array, so that the array is not read again for every element.
        guard let frame = path.replacingValue(in: row.json, with: .null) else {
            throw Failure(RowProblem.pathThroughArray(path.description), at: named.span)
        }
        return value.elements.map {
            row.replacing(json: frame.kind == .null ? $0 : path.replacingValue(in: frame, with: $0) ?? $0)
        }
    }
}
