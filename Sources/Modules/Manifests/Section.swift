import JSON
import ModuleKit
import YAML

/// A mapping in a manifest, whose keys have been checked. Keys match in any letter case.
struct Section {
    let json: JSON
    private var values: [String: JSON] = [:]

    init(_ json: JSON, of owner: String, keys: [String]) throws(DocumentError) {
        self.json = json
        // Keys that start with `x-` are free, as a place for YAML anchors.
        for (typed, value) in try json.entries(of: owner) where !typed.hasPrefix("x-") && typed != "$schema" {
            guard let key = keys.matching(typed) else {
                let nearest = keys.nearest(to: typed)
                let choices = nearest == nil ? "; it takes " + keys.joined(separator: ", ") : ""
                throw DocumentError(
                    line: value.keyLine, "\(owner) has no setting `\(typed)`\(choices)", suggestion: nearest)
            }
            if value.kind != .null { values[key] = value }
        }
    }

    subscript(key: String) -> JSON? { values[key] }

    func text(_ key: String) throws(DocumentError) -> String? {
        try value(key, "text; put quotes around a value that starts with { or [", \.scalar)
    }

    func integer(_ key: String, atLeast least: Int = .min) throws(DocumentError) -> Int? {
        try value(key, "a whole number" + (least == .min ? "" : " from \(least)")) {
            $0.int.flatMap { $0 >= least ? $0 : nil }
        }
    }

    func number(_ key: String) throws(DocumentError) -> Double? { try value(key, "a number", \.double) }

    func flag(_ key: String) throws(DocumentError) -> Bool? {
        try value(key, "true or false") {
            $0.bool ?? ["yes": true, "no": false, "1": true, "0": false][$0.scalar?.lowercased()]
        }
    }

    func path(_ key: String) throws(DocumentError) -> JSONPath? { try text(key).map { JSONPath($0) } }

    func paths(_ key: String) throws(DocumentError) -> [JSONPath] { try (texts(key) ?? []).map { JSONPath($0) } }

    /// A list, or one value alone.
    func texts(_ key: String) throws(DocumentError) -> [String]? {
        try value(key, "a list of plain values") { json in
            let elements = json.kind == .array ? json.elements : [json]
            let texts = elements.compactMap { $0.kind == .null ? "null" : $0.scalar }
            return texts.count == elements.count ? texts : nil
        }
    }

    /// A mapping from names of the user's own to text.
    func pairs(_ key: String) throws(DocumentError) -> [(name: String, value: String)] {
        try (values[key] ?? .null).entries(of: "`\(key)`").map { entry throws(DocumentError) in
            guard let text = entry.value.scalar else {
                throw DocumentError(line: entry.value.line, "`\(entry.key)` must be text")
            }
            return (entry.key, text)
        }
    }

    func choice<Choice: CaseIterable & RawRepresentable<String>>(_ key: String) throws(DocumentError) -> Choice? {
        guard let text = try text(key) else { return nil }
        let names = Choice.allCases.map(\.rawValue)
        guard let choice = names.matching(text).flatMap(Choice.init) else {
            throw mistake(
                at: key, "`\(key)` must be one of \(names.joined(separator: ", "))", suggestion: names.nearest(to: text)
            )
        }
        return choice
    }

    func required<Value>(_ key: String, _ value: Value?) throws(DocumentError) -> Value {
        guard let value else { throw mistake(at: key, "`\(key)` is missing") }
        return value
    }

    func value<Value>(_ key: String, _ expected: String, _ read: (JSON) -> Value?) throws(DocumentError) -> Value? {
        guard let json = values[key] else { return nil }
        guard let value = read(json) else { throw mistake(at: key, "`\(key)` must be \(expected)") }
        return value
    }

    func mistake(at key: String, _ message: String, suggestion: String? = nil) -> DocumentError {
        DocumentError(line: values[key]?.keyLine ?? json.line, message, suggestion: suggestion)
    }
}

extension JSON {
    /// The members of a mapping, which may be empty but may not repeat a key.
    func entries(of owner: String) throws(DocumentError) -> [(key: String, value: JSON)] {
        guard kind == .object || kind == .null else {
            throw DocumentError(line: line, "\(owner) must be a mapping of names to values")
        }
        var seen: Set<String> = []
        let members = members
        if let repeated = members.first(where: { !seen.insert($0.key).inserted }) {
            throw DocumentError(line: repeated.value.keyLine, "`\(repeated.key)` stands twice in \(owner)")
        }
        return members
    }
}
