import Text

/// Reads what follows a `$`.
enum ExpansionParser {
    typealias Text = Substring.UnicodeScalarView

    enum Outcome {
        case expansion(Expansion, end: Text.Index)
        /// The `$` is plain text, as in `$5` and `$3.50`.
        case letter
        case malformed(String)
    }

    static func parse(_ text: Text, allowsQuotedKeys: Bool) -> Outcome {
        guard text.first == "{" else { return unbraced(text, allowsQuotedKeys: allowsQuotedKeys) }
        let inside = text.dropFirst().prefix { $0 != "}" && !$0.isLineBreak }
        guard text[inside.endIndex...].first == "}" else { return .malformed("this ${ is never closed") }
        let head = inside.prefix { $0 != "." }
        guard let expansion = expansion(head: head, suffix: inside[head.endIndex...], isBraced: true) else {
            return .malformed("${…} takes a variable or a field, as in ${topic}, ${3.login} or ${.login}")
        }
        return .expansion(expansion, end: text.index(after: inside.endIndex))
    }

    private static func unbraced(_ text: Text, allowsQuotedKeys: Bool) -> Outcome {
        let isRow = text.first?.isDigit == true
        let head = text.prefix { isRow ? $0.isDigit : $0.isInName }
        let suffix = path(at: text[head.endIndex...], allowsQuotedKeys: allowsQuotedKeys)
        // With no key after it, `$5` or `$3.50` is a price.
        let startsWithKey = suffix.dropFirst().first?.isDigit == false
        if isRow || head.isEmpty, !startsWithKey { return .letter }
        return expansion(head: head, suffix: suffix, isBraced: false).map { .expansion($0, end: suffix.endIndex) }
            ?? .letter
    }

    private static func expansion(head: Text, suffix: Text, isBraced: Bool) -> Expansion? {
        // A quoted key keeps the dot before it, which is how a path writes one.
        let path = suffix.isEmpty ? nil : String(suffix.dropFirst(suffix.dropFirst().first == "\"" ? 0 : 1))
        if head.isEmpty { return path.map { .currentRow(path: $0) } }
        if head.allSatisfy(\.isDigit) { return .row(Int(String(head).withPlainDigits) ?? .max, path: path) }
        return String(head).isVariableName ? .named(String(head), suffix: String(suffix), isBraced: isBraced) : nil
    }

    /// The longest run of `.key`, `."key"` and `[0]` that starts with a dot.
    private static func path(at text: Text, allowsQuotedKeys: Bool) -> Text {
        var rest = text
        while let mark = rest.first {
            let after = rest.dropFirst()
            if mark == ".", allowsQuotedKeys, after.first == "\"" {
                let key = after.dropFirst().prefix { $0 != "\"" && !$0.isLineBreak }
                guard rest[key.endIndex...].first == "\"" else { break }
                rest = rest[key.endIndex...].dropFirst()
            } else if mark == ".", let first = after.first, first == "@" || first.isInKey {
                rest = after.dropFirst().drop(while: \.isInKey)
            } else if mark == "[", rest.startIndex > text.startIndex, after.first?.isDigit == true,
                after.drop(while: \.isDigit).first == "]"
            {
                rest = after.drop(while: \.isDigit).dropFirst()
            } else {
                break
            }
        }
        return text[..<rest.startIndex]
    }
}

extension String {
    /// Whether `$` followed by this text names a variable.
    package var isVariableName: Bool { unicodeScalars.first?.isDigit == false && unicodeScalars.allSatisfy(\.isInName) }

    fileprivate var withPlainDigits: String { compactMap(\.wholeNumberValue).map(String.init).joined() }
}

extension Unicode.Scalar {
    fileprivate var isDigit: Bool { ("0"..."9").contains(self) || ("０"..."９").contains(self) }
    fileprivate var isInName: Bool { isASCII && isInKey }
    fileprivate var isInKey: Bool { self == "_" || isDigit || properties.isAlphabetic }
}
