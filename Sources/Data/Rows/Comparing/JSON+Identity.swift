import JSON

extension JSON {
    /// What is the same for all values that are one key in groups, joins and merges: `7` and `"7"` are.
    package var identity: String {
        switch kind {
        case .string: scalar ?? ""
        case .number: smallInteger.map(String.init) ?? scalar.flatMap { ExactNumber($0) }?.canonical ?? description
        default: isEmpty ? "" : description
        }
    }

    /// The identity of a key between two sources, one of which may have written the whole number 7 as "7.0".
    package var keyIdentity: String {
        let text = identity
        return text.hasSuffix(".0") && Int(text.dropLast(2)) != nil ? String(text.dropLast(2)) : text
    }

    /// The value as a word of a line or a cell of a file: an array or object as its JSON, and null as nothing.
    package var plainText: String { scalar ?? (kind == .null ? "" : description) }
}
