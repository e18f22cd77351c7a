import Text

/// SQL has its own quotes and operators, so its text is one word, as it was typed.
extension LineParser {
    /// Reads up to the first `|` outside quotes that is not `||`, or up to apish's own options; `nil` if there is no text.
    mutating func sqlText() -> Word? {
        guard let first = skipSpaces(), !startsOption else { return nil }
        if first.isDoubleQuote || first == "'", let whole = wholeQueryInQuotes() { return whole }
        var word = Word(span: cursor.span(length: 0))
        var text = ""
        var quote: (mark: Unicode.Scalar, span: Span)?
        while let scalar = peek(), quote != nil || !endsSQL(at: scalar) {
            if quote == nil, scalar == "$", let padding = sqlExpansion(after: &text, into: &word) {
                text = padding
            } else {
                // The two bars of `||` go together, or the second would end the stage.
                if quote == nil, scalar == "|" { text += cursor.takeRun { _ in false } }
                if quote?.mark == scalar {
                    quote = nil
                } else if quote == nil, "'\"`".unicodeScalars.contains(scalar) {
                    quote = (scalar, cursor.span(length: 1))
                }
                text += cursor.takeRun { _ in false }
            }
            if cursor.line == word.span.line { word.span.columns = word.span.columns.lowerBound..<cursor.column }
        }
        if let quote { fail("this quote is never closed", at: quote.span) }
        if !text.isEmpty { word.parts.append(.bare(text)) }
        return word.parts.isEmpty ? nil : word
    }

    private func endsSQL(at scalar: Unicode.Scalar) -> Bool {
        guard scalar != "|" else { return cursor.after.first != "|" }
        var ahead = self
        guard scalar.isSpace else { return false }
        ahead.cursor.advance()
        return ahead.startsOption || (ahead.cursor.scalar == "#" && ahead.cursor.after.first?.isSpace != false)
    }

    /// `--name`, `-h`, or `-o` before a word. In SQL the first would start a comment, and hide the rest in silence.
    private var startsOption: Bool {
        let next = Array(cursor.after.prefix(3))
        guard cursor.scalar == "-", let second = next.first else { return false }
        if second == "-" { return next.dropFirst().first?.properties.isAlphabetic == true }
        if second == "h" { return next.count == 1 || next[1].isLineBreak }
        return second == "o" && next.count == 3 && next[1].isSpace
            && (next[2].properties.isAlphabetic || next[2] == "$")
    }

    /// Reads an expansion into the word, and returns the text to go on with; `nil` if the `$` is plain text.
    ///
    /// A `?` will stand for a value, so spaces follow it, and the rest of the query keeps its columns.
    private mutating func sqlExpansion(after text: inout String, into word: inout Word) -> String? {
        let start = cursor.column
        guard let expansion = expansion(inQuotes: false) else { return nil }
        if case .currentRow(let path) = expansion {
            // In SQL, a field of the row at hand is simply its column.
            return text + "\"" + path.replacing("\"", with: "\"\"") + "\""
        }
        word.parts += [.bare(text), .expansion(expansion)]
        return String(repeating: " ", count: max(cursor.column - start - 1, 0))
    }

    /// A query in quotes, if nothing but the stage's end follows it. Its own expansions are still only values.
    private mutating func wholeQueryInQuotes() -> Word? {
        var ahead = self
        let word = ahead.word()
        let next = ahead.skipSpaces()
        guard ahead.error == error,
            next == nil || ahead.startsOption || next == "#" || (next == "|" && ahead.cursor.after.first != "|")
        else {
            return nil
        }
        self = ahead
        return word
    }
}
