import JSON

/// A YAML value with its aliases resolved, but shared instead of copied.
struct Node {
    enum Content {
        case scalar(String, isPlain: Bool)
        case sequence([Node])
        case mapping([(key: Node, value: Node)])
    }

    let content: Content
    let line: Int
    /// About how many bytes the value takes once every alias in it is written out.
    let weight: Int
    /// The levels of collections in it; 0 for a scalar.
    let height: Int

    init(_ content: Content, line: Int) {
        self.content = content
        self.line = line
        switch content {
        case .scalar(let text, _):
            weight = text.utf8.count + 3
            height = 0
        case .sequence(let elements):
            (weight, height) = elements.reduce((2, 1)) { ($0.0 + $1.weight, max($0.1, $1.height + 1)) }
        case .mapping(let pairs):
            (weight, height) = pairs.reduce((2, 1)) {
                ($0.0 + $1.key.weight + $1.value.weight, max($0.1, $1.value.height + 1))
            }
        }
    }

    var text: String? { if case .scalar(let text, _) = content { text } else { nil } }

    /// Writes JSON with each token on the line that it had in the YAML, so that mistakes can name their line.
    func write(to bytes: inout [UInt8], line current: inout Int, asKey: Bool = false) {
        bytes += repeatElement(0x0A, count: max(line - current, 0))
        current = max(line, current)
        switch content {
        case .scalar(let text, let isPlain):
            if isPlain, !asKey, let literal = Self.literal(text) {
                bytes += literal.utf8
            } else {
                JSON.write(string: text, to: &bytes)
            }
        case .sequence(let elements):
            bytes += "[".utf8
            for (position, element) in elements.enumerated() {
                if position > 0 { bytes += ",".utf8 }
                element.write(to: &bytes, line: &current)
            }
            bytes += "]".utf8
        case .mapping(let pairs):
            bytes += "{".utf8
            for (position, pair) in pairs.enumerated() {
                if position > 0 { bytes += ",".utf8 }
                pair.key.write(to: &bytes, line: &current, asKey: true)
                bytes += ":".utf8
                pair.value.write(to: &bytes, line: &current)
            }
            bytes += "}".utf8
        }
    }

    /// Only what JSON spells the same way is not a string, so `no`, `010` and `1.10` all keep their spelling.
    static func literal(_ plain: String) -> String? {
        if ["", "~", "Null", "NULL"].contains(plain) { return "null" }
        return ["null", "true", "false"].contains(plain) || ExactNumber(plain)?.json.description == plain ? plain : nil
    }
}
