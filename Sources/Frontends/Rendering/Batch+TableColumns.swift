import JSON
import ModuleKit
import Rows

extension Batch {
    /// The names that tell one row from another, the most telling first.
    private static let tellingNames: [String] = [
        "number", "name", "full_name", "login", "username", "title", "headline", "subject", "label", "email", "state",
        "status",
        "type", "amount", "price", "total", "date",
    ]

    /// The columns of a table. Where nobody chose them and a terminal cannot hold them all, the telling ones go first.
    package func tableColumns(fitting isLimited: Bool) -> [JSONPath] {
        let all = columns
        guard schema.fixedColumns == nil, isLimited, all.count > 8 else { return all }
        let sample = rows.prefix(50).map(\.json)
        let ranks = all.map { column in Self.rank(of: column.description, values: sample.map { $0[path: column] }) }
        return all.indices.sorted { ranks[$0] < ranks[$1] }.map { all[$0] }
    }

    /// Lower goes first: names and states, then dates and numbers, then the rest, and last addresses and internal ids.
    private static func rank(of key: String, values: [JSON]) -> Int {
        let name = key.lowercased()
        let filled = values.filter { !$0.isEmpty }
        guard let first = filled.first else { return 600 }
        if let position = tellingNames.firstIndex(of: name) { return position }
        let isInternal =
            name.hasSuffix("_id") || key.hasSuffix("Id") || name.hasPrefix("_")
            || ["uuid", "sha", "etag"].contains(name)
        if isInternal || first.text?.contains("://") == true { return 500 }
        if first.kind == .object { return first.tellingMember == nil ? 400 : 150 }
        let isAlwaysTheSame = values.count > 1 && Set(values.map(\.plainText)).count == 1
        if first.date != nil { return isAlwaysTheSame ? 250 : 100 }
        if name == "id" { return 300 }
        return isAlwaysTheSame ? 350 : 200
    }
}
