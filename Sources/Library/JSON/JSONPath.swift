/// The way to a field: `headline.main`, `keywords[0].value`, or `keywords.value` for every element.
///
/// A key spelt like the whole path comes first, and `."a.b"` quotes a key. In a row that is not an object,
/// `value` is the row itself.
public struct JSONPath: Hashable, Sendable, CustomStringConvertible, ExpressibleByStringLiteral {
    private enum Step: Hashable {
        case key(String)
        case position(Int)
    }

    /// The path of a row that is not an object.
    package static let wholeRow: JSONPath = .init(key: "value")

    /// The path as it was written.
    public let description: String
    private let steps: [Step]

    /// Reads a path. Text that is not one, such as `a[`, is taken as a single key.
    public init(_ text: String) {
        description = text
        steps = Self.steps(in: text) ?? [.key(text)]
    }

    /// Reads a path from a literal.
    public init(stringLiteral text: String) { self.init(text) }

    /// Makes the path of one key, whatever characters it has.
    package init(key: String) {
        description = key
        steps = [.key(key)]
    }

    /// How a key is written after the path of its parent.
    package static func text(of key: String, under parent: String) -> String {
        let needsQuotes = key.isEmpty || key.utf8.contains { ".[\"".utf8.contains($0) }
        guard needsQuotes else { return parent.isEmpty ? key : parent + "." + key }
        // By scalar, since a quote with a combining mark after it is another `Character`.
        return parent + ".\"" + key.unicodeScalars.map { $0 == "\"" || $0 == "\\" ? "\\\($0)" : "\($0)" }.joined()
            + "\""
    }

    /// The value at this path, or `nil` where the row lacks it. A path through an array gives an array.
    public func value(in row: JSON) -> JSON? {
        if let value = plainValue(in: row) { return value }
        let (values, passedArray) = matches(in: row)
        return passedArray && !values.isEmpty ? JSON(array: values) : values.first
    }

    /// The values at this path, with an array standing for its elements.
    public func values(in row: JSON) -> [JSON] {
        if let value = plainValue(in: row) { return value.kind == .array ? value.elements : [value] }
        let found = matches(in: row).values
        return found.contains { $0.kind == .array } ? found.flatMap { $0.kind == .array ? $0.elements : [$0] } : found
    }

    /// Whether the row has a value at this path, even if it is null.
    package func isFound(in row: JSON) -> Bool {
        var isFound = false
        row.document.read { _ = forEachNode(below: row.index, in: $0) { _ in isFound = true } }
        return isFound
    }

    /// The value at this path as a part of the row, unless the path leads through an array unindexed.
    package func onlyValue(in row: JSON) -> JSON? {
        if let value = plainValue(in: row) { return value }
        let (values, passedArray) = matches(in: row)
        return passedArray ? nil : values.first
    }

    /// Whether it is a single key, spelt as itself.
    package var isOneKey: Bool { steps == [.key(description)] }

    /// The keys of a path that has no position in it.
    package var keys: [String]? {
        let keys = steps.compactMap { if case .key(let key) = $0 { key } else { nil } }
        return keys.count == steps.count ? keys : nil
    }

    /// The first key, and the way on from there as SQLite's JSON functions write it.
    package var firstKeyAndRest: (key: String, rest: String)? {
        guard case .key(let first)? = steps.first else { return nil }
        let rest = steps.dropFirst().map { step in
            switch step {
            case .key(let key): ".\"\(key)\""
            case .position(let number): "[\(number)]"
            }
        }
        return (first, rest.joined())
    }

    /// The row with another value at this path; `nil` if the path is missing, or leads through an array unindexed.
    package func replacingValue(in row: JSON, with value: JSON) -> JSON? {
        guard let old = onlyValue(in: row) else { return nil }
        let builder = JSONBuilder()
        builder.add(row, replacing: old) { builder.add(value) }
        return try? builder.finish().first
    }

    /// The value at this path, if only objects lie on the way there. It needs no list of matches, and so is quick.
    package func plainValue(in row: JSON) -> JSON? {
        row.document.read { plainNode(below: row.index, in: $0) }.map { JSON(document: row.document, index: $0) }
    }

    func plainNode(below start: Int, in reader: Reader) -> Int? {
        reader.member(description, of: start) ?? (steps.count > 1 ? node(below: start, in: reader) : nil)
    }

    private func node(below start: Int, in reader: Reader) -> Int? {
        var node = start
        for step in steps {
            guard case .key(let key) = step, let member = reader.member(key, of: node) else { return nil }
            node = member
        }
        return node
    }

    private func matches(in row: JSON) -> (values: [JSON], passedArray: Bool) {
        var values: [JSON] = []
        let passedArray = row.document.read { reader in
            forEachNode(below: row.index, in: reader) { values.append(JSON(document: row.document, index: $0)) }
        }
        return (values, passedArray)
    }

    /// Visits the nodes at this path, and returns whether it led through an array.
    @inline(__always)
    func forEachNode(below row: Int, in reader: Reader, _ visit: (Int) -> Void) -> Bool {
        let isWholeRow = reader.kind(row) != .object && description == Self.wholeRow.description
        guard let node = isWholeRow ? row : reader.member(description, of: row) else {
            return walk(from: row, atStep: 0, in: reader, visit)
        }
        visit(node)
        return false
    }

    private func walk(from node: Int, atStep step: Int, in reader: Reader, _ visit: (Int) -> Void) -> Bool {
        guard step < steps.count else {
            visit(node)
            return false
        }
        let child: Int?
        switch steps[step] {
        case .key where reader.kind(node) == .array:
            for element in reader.children(of: node) { _ = walk(from: element, atStep: step, in: reader, visit) }
            return true
        case .key(let key): child = reader.member(key, of: node)
        case .position(let number): child = reader.element(number, of: node)
        }
        return child.map { walk(from: $0, atStep: step + 1, in: reader, visit) } ?? false
    }

    private static func steps(in text: String) -> [Step]? {
        var rest = text[...].unicodeScalars
        var steps: [Step] = []
        while let first = rest.first {
            if first == "[" {
                let digits = rest.dropFirst().prefix { $0 != "]" }
                guard digits.endIndex < rest.endIndex, let number = Int(String(digits)) else { return nil }
                steps.append(.position(number))
                rest = rest[digits.endIndex...].dropFirst()
                continue
            }
            if first == "." { rest = rest.dropFirst() } else if !steps.isEmpty { return nil }
            guard let key = key(from: &rest) else { return nil }
            steps.append(.key(key))
        }
        return steps.isEmpty ? nil : steps
    }

    private static func key(from rest: inout Substring.UnicodeScalarView) -> String? {
        guard rest.first == "\"" else {
            let key = rest.prefix { $0 != "." && $0 != "[" }
            rest = rest[key.endIndex...]
            return key.isEmpty ? nil : String(key)
        }
        rest = rest.dropFirst()
        var key = ""
        while let scalar = rest.popFirst() {
            if scalar == "\"" { return key }
            key.unicodeScalars.append(scalar == "\\" ? rest.popFirst() ?? scalar : scalar)
        }
        return nil
    }
}

extension JSON {
    /// The value at a path, else null.
    public subscript(path path: JSONPath) -> JSON { path.value(in: self) ?? .null }

}
