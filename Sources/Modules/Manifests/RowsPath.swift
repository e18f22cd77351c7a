import Essentials
import JSON
import ModuleKit

/// Where a manifest says that the rows are. A `*` stands for each value of an object, and `.` for the whole answer.
struct RowsPath: Sendable, CustomStringConvertible {
    let description: String
    /// The paths between the stars.
    private let steps: [JSONPath?]

    init(_ text: String) {
        description = text
        let pieces = text.split(separator: ".", omittingEmptySubsequences: false).split(
            separator: "*", omittingEmptySubsequences: false)
        steps = text == "." ? [nil] : pieces.map { $0.isEmpty ? nil : JSONPath($0.joined(separator: ".")) }
    }

    func isPresent(in json: JSON) -> Bool { steps[0].map { $0.value(in: json) != nil } ?? true }

    /// - Parameter names: The columns that take the key at each star.
    func rows(in json: JSON, namingKeys names: [String]) throws -> [JSON] {
        guard steps.count > 1 else { return try steps[0].map(json.rows) ?? [json] }
        return rows(in: json, from: 0, keys: []).map { row, keys in
            names.isEmpty
                ? row : JSON(object: zip(names, keys).map { ($0, JSON($1)) } + row.members.map { ($0.key, $0.value) })
        }
    }

    private func rows(in json: JSON, from step: Int, keys: [String]) -> [(row: JSON, keys: [String])] {
        let value = steps[step].map { json[path: $0] } ?? json
        guard step < steps.count - 1 else {
            return (value.kind == .array ? value.elements : [value]).map { ($0, keys) }
        }
        return value.members.flatMap { rows(in: $1, from: step + 1, keys: keys + [$0]) }
    }
}
