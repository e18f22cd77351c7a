import Rows
import Text

/// A piece of SQL text. Only as much is told apart as rewriting needs; SQLite does the parsing.
package struct SQLToken {
    package enum Kind: Equatable {
        /// A keyword or a name, or several with dots between, which may be a path: `rows."a b".c[0]`.
        case names([Name])
        case wholeNumber
        /// White space or a comment.
        case gap
        /// A string, another number, or one character of an operator.
        case other
    }

    package struct Name: Equatable {
        let text: String
        let isQuoted: Bool
        /// Any `[0]` after it.
        var positions: String = ""
    }

    package let kind: Kind
    package let text: String
    /// In Unicode scalars.
    package let range: Range<Int>

    /// The word in lower case, if it could be a keyword.
    var keyword: String? {
        guard case .names(let names) = kind, names.count == 1, !names[0].isQuoted else { return nil }
        return text.lowercased()
    }

    /// The tokens of a text, which together spell all of it.
    package static func all(in text: String) -> [SQLToken] {
        var scanner = SQLScanner(scalars: Array(text.unicodeScalars))
        var tokens: [SQLToken] = []
        while scanner.position < scanner.scalars.count {
            let start = scanner.position
            let kind = scanner.scanToken()
            let range = start..<scanner.position
            tokens.append(
                SQLToken(kind: kind, text: String(String.UnicodeScalarView(scanner.scalars[range])), range: range))
        }
        return tokens
    }
}

private struct SQLScanner {
    let scalars: [Unicode.Scalar]
    var position: Int = 0

    private subscript(ahead: Int) -> Unicode.Scalar? {
        position + ahead < scalars.count ? scalars[position + ahead] : nil
    }

    mutating func scanToken() -> SQLToken.Kind {
        let first = self[0] ?? " "
        if first.properties.isWhitespace {
            skip(while: \.properties.isWhitespace)
            return .gap
        }
        if first == "-", self[1] == "-" {
            skip { $0 != "\n" }
            return .gap
        }
        if first == "/", self[1] == "*" {
            position += 2
            while self[0] != nil, self[0] != "*" || self[1] != "/" { position += 1 }
            position = min(position + 2, scalars.count)
            return .gap
        }
        if first.isDigit {
            let digits = skip(while: \.isDigit)
            return skip { $0.isInName || $0 == "." }.isEmpty && !digits.isEmpty ? .wholeNumber : .other
        }
        if first == "'" {
            _ = quoted()
            return .other
        }
        guard let name = name() else {
            position += 1
            return .other
        }
        return .names([name] + furtherNames())
    }

    private mutating func furtherNames() -> [SQLToken.Name] {
        var names: [SQLToken.Name] = []
        while self[0] == ".", self[1]?.startsName == true {
            position += 1
            if let name = name() { names.append(name) }
        }
        return names
    }

    private mutating func name() -> SQLToken.Name? {
        guard let first = self[0], first.startsName else { return nil }
        let isQuoted = first == "\"" || first == "`"
        var name = SQLToken.Name(text: isQuoted ? quoted() : skip(while: \.isInName), isQuoted: isQuoted)
        while self[0] == "[", self[1]?.isDigit == true {
            name.positions += skip { $0 != "]" } + "]"
            position = min(position + 1, scalars.count)
        }
        return name
    }

    /// Within quotes, the quote is written twice.
    private mutating func quoted() -> String {
        let quote = self[0]
        var text = ""
        repeat {
            position += 1
            text += skip { $0 != quote }
            position = min(position + 1, scalars.count)
            if let quote, self[0] == quote { text.unicodeScalars.append(quote) }
        } while self[0] == quote
        return text
    }

    @discardableResult
    private mutating func skip(while matches: (Unicode.Scalar) -> Bool) -> String {
        let run = scalars[position...].prefix(while: matches)
        position = run.endIndex
        return String(String.UnicodeScalarView(run))
    }
}

extension Unicode.Scalar {
    fileprivate var isDigit: Bool { ("0"..."9").contains(self) }
    fileprivate var isInName: Bool {
        self == "_" || (isASCII ? UInt8(value).isLetterOrDigit : !properties.isWhitespace)
    }
    fileprivate var startsName: Bool { (isInName && !isDigit) || self == "\"" || self == "`" }
}
