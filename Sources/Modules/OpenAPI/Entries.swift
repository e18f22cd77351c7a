import JSON
import Rows

/// A mapping of a manifest, built in order. What is `nil` or empty is left out.
struct Entries {
    private(set) var members: [(key: String, value: JSON)] = []

    var json: JSON { JSON(object: members) }

    mutating func add(_ key: String, _ value: JSON?) {
        if let value, !value.isEmpty { members.append((key, value)) }
    }

    mutating func add(_ key: String, text: String?) { add(key, JSON(text)) }

    mutating func add(_ key: String, if condition: Bool) { add(key, condition ? JSON(true) : nil) }
}
