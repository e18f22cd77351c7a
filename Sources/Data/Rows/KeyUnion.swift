import JSON
import ModuleKit

/// The keys that rows have, in the order first seen.
package struct KeyUnion {
    package private(set) var paths: [JSONPath] = []
    private var seen: Set<String> = []

    package init() {}

    package mutating func add(_ rows: [any Model]) {
        var previous: JSON?
        for row in rows {
            let json = row.json
            // Most rows have the keys of the row before, which shows without decoding them.
            guard previous?.hasSameKeys(as: json) != true else { continue }
            previous = json
            add(keys: json.kind == .object ? json.members.map(\.key) : [JSONPath.wholeRow.description])
        }
    }

    package mutating func add(keys: [String]) {
        for key in keys where seen.insert(key).inserted { paths.append(JSONPath(key: key)) }
    }
}
