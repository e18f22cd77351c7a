import JSON
import ModuleKit

/// The keys that rows have, in the order first seen.
package struct KeyUnion {
    package private(set) var paths: [JSONPath] = []
    /// As bytes, by which rows are searched. To a `String`, two spellings of an accented letter are one.
    private var seen: Set<[UInt8]> = []

    package init() {}

    package mutating func add(_ rows: [Row]) { add(rows.map(\.json)) }

    package mutating func add(_ rows: [JSON]) {
        for position in rows.indices {
            // Most rows have the keys of the row before, which shows without decoding them.
            if position > 0, rows[position].hasSameKeys(as: rows[position - 1]) { continue }
            let row = rows[position]
            add(keys: row.kind == .object ? row.members.map(\.key) : [JSONPath.wholeRow.description])
        }
    }

    package mutating func add(keys: [String]) {
        for key in keys where seen.insert(Array(key.utf8)).inserted { paths.append(JSONPath(key: key)) }
    }
}
