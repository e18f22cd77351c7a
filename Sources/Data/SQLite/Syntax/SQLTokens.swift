import Rows
import Text

/// A piece of SQL text.
package struct SQLToken {
    package enum Kind: Equatable {
        /// A keyword or a name, or several with dots between, which may be a path: `rows."a b".c[0]`.
        case names([Name])
        /// A number or a blob.
        case literal
        case string
        /// `2025-01-31`, which SQLite would take for a subtraction.
        case unquotedDate
        /// White space or a comment.
        case gap
        case mark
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

    /// The words that are no names unless they stand in quotes.
    private static let reserved: Set<Substring> = .init(
        ("all and as between case collate distinct else escape except exists from group having in intersect is isnull join "
            + "limit not notnull null on or order select then union using values when where").split(separator: " "))

    /// The text in lower case, to be compared with a keyword or an operator. One in quotes keeps them, and so is neither.
    var word: String { text.lowercased() }

    /// One name with no dots, if it can be that of a table or a column.
    var plainName: String? {
        guard case .names(let names) = kind, names.count == 1, names[0].positions.isEmpty else { return nil }
        return names[0].isQuoted || !Self.reserved.contains(word[...]) ? names[0].text : nil
    }

    var stringContent: String? {
        kind == .string ? String(text.dropFirst().dropLast()).replacing("''", with: "'") : nil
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
        if first.isDigit || (first == "." && self[1]?.isDigit == true) { return number() }
        let isBlob = (first == "x" || first == "X") && self[1] == "'"
        if first == "'" || isBlob {
            position += isBlob ? 1 : 0
            _ = quoted()
            return isBlob ? .literal : .string
        }
        if let name = name() { return .names([name] + furtherNames()) }
        position += ["->>", "->", "||", "<=", ">=", "<>", "!=", "==", "<<", ">>"].first(where: isNext)?.count ?? 1
        return .mark
    }

    private func isNext(_ mark: String) -> Bool { scalars[position...].starts(with: mark.unicodeScalars) }

    private mutating func number() -> SQLToken.Kind {
        let ahead = String(String.UnicodeScalarView(scalars[position...].prefix(12)))
        if let date = ahead.prefixMatch(of: /\d{4}-(0[1-9]|1[0-2])(-\d\d)?(?![\d.])/) {
            position += date.0.count
            return .unquotedDate
        }
        let digits = skip { $0.isInName || $0 == "." }
        let hasSignedExponent =
            digits.lowercased().hasSuffix("e") && !digits.lowercased().hasPrefix("0x")
            && (self[0] == "-" || self[0] == "+")
        if hasSignedExponent {
            position += 1
            skip(while: \.isDigit)
        }
        return .literal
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
        if self[0] == "[" {
            defer { position = min(position + 1, scalars.count) }
            return SQLToken.Name(text: String(skip { $0 != "]" }.dropFirst()), isQuoted: true)
        }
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
