import Text

/// A pasted curl command has bash's quotes, and each of its words is plain text to apish.
extension LineParser {
    /// The options of curl that are apish's too, under apish's names.
    private static let sharedOptions: [String: String] = [
        "--cacert": "--cacert", "--cert": "--cert", "-E": "--cert", "--key": "--cert-key",
        "--unix-socket": "--unix-socket", "--output": "--download", "-o": "--download",
        "--max-time": "--timeout", "-m": "--timeout",
    ]
    private static let ownFlags: Set<String> = [
        "--print-url", "--print-curl", "--all", "--partial", "--quiet", "--no-cache", "--dry-writes", "--help",
    ]
    private static let formats: Set<String> = ["table", "json", "jsonl", "csv", "tsv", "markdown", "raw"]

    /// Reads up to the first `|` outside quotes.
    mutating func curlWords() -> [Word] {
        var words: [Word] = []
        while let scalar = skipSpaces(), scalar != "|", scalar != "#" { words.append(shellWord()) }
        return words.indices.map { position in
            let text = words[position].literal ?? ""
            let namesFormat = text == "-o" && Self.formats.contains(words.dropFirst(position + 1).first?.literal ?? "")
            guard let option = Self.ownFlags.contains(text) || namesFormat ? text : Self.sharedOptions[text] else {
                return words[position]
            }
            return Word(parts: [.bare(option)], span: words[position].span)
        }
    }

    private mutating func shellWord() -> Word {
        var word = Word(span: cursor.span(length: 0))
        var text = ""
        var quote: (mark: String, span: Span)?
        while let scalar = quote == nil ? peek() : cursor.scalar, quote != nil || (!scalar.isSpace && scalar != "|") {
            if scalar.isLineBreak {
                text += "\n"
                cursor.startLine()
            } else if scalar == quote?.mark.unicodeScalars.last {
                quote = nil
                cursor.advance()
            } else if quote == nil, let mark = ["'", "\"", "$'"].first(where: startsWith) {
                quote = (mark, cursor.span(length: 1))
                for _ in mark { cursor.advance() }
            } else if scalar == "\\", quote?.mark != "'" {
                cursor.advance()
                text += quote?.mark == "$'" ? cEscape() : escape(isInQuotes: quote != nil)
            } else if quote?.mark ?? "\"" == "\"", scalar == "$" || scalar == "`", let variable = shellVariable() {
                word.parts += [.quoted(exchange(&text, with: "")), .expansion(variable)]
            } else {
                text += cursor.takeRun { _ in false }
            }
            if cursor.line == word.span.line { word.span.columns = word.span.columns.lowerBound..<cursor.column }
        }
        if let quote { fail("this quote is never closed", at: quote.span) }
        word.parts.append(.quoted(text))
        return word
    }

    private func startsWith(_ mark: String) -> Bool {
        cursor.scalar == mark.unicodeScalars.first && cursor.after.starts(with: mark.unicodeScalars.dropFirst())
    }

    /// `$NAME` and `${NAME}` are the environment's, as they were in the shell that the line is from, and `$.PATH` is a field.
    private mutating func shellVariable() -> Expansion? {
        guard cursor.scalar != "`", cursor.after.first != "(" else {
            fail("apish runs no command within a curl line", at: cursor.span(length: 1))
            return nil
        }
        if cursor.after.first == "." { return expansion(inQuotes: true) }
        guard
            let match = String(cursor.after.prefix(200)).prefixMatch(
                of: /([A-Za-z_][A-Za-z0-9_]*)|\{([A-Za-z_][A-Za-z0-9_]*)\}/)
        else { return nil }
        for _ in 0...match.0.count { cursor.advance() }
        return .environment(String(match.1 ?? match.2 ?? ""))
    }

    private mutating func escape(isInQuotes: Bool) -> String {
        guard let scalar = cursor.scalar else { return "\\" }
        guard !scalar.isLineBreak else {
            cursor.startLine()
            return ""
        }
        return !isInQuotes || "$`\"\\".unicodeScalars.contains(scalar) ? cursor.takeRun { _ in false } : "\\"
    }

    /// Within `$'…'`, as browsers write a body.
    private mutating func cEscape() -> String {
        guard let letter = cursor.scalar, !letter.isLineBreak else { return "\\" }
        let plain: [Unicode.Scalar: String] = ["n": "\n", "r": "\r", "t": "\t", "\\": "\\", "'": "'", "\"": "\""]
        let digits = String(
            cursor.after.prefix(["x": 2, "u": 4, "U": 8][letter] ?? 0).prefix(while: \.properties.isASCIIHexDigit))
        guard let meant = plain[letter] ?? UInt32(digits, radix: 16).flatMap(Unicode.Scalar.init).map({ String($0) })
        else { return "\\" }
        for _ in 0...digits.count { cursor.advance() }
        return meant
    }
}
