import Text

/// Text and expansions with no unquoted white space between them.
package struct Word: Sendable {
    package enum Part: Equatable, Sendable {
        /// Only this can make a parameter, an option or an operator.
        case bare(String)
        case quoted(String)
        /// A double quote in the middle of a word, which search syntaxes need.
        case keptQuote
        case expansion(Expansion)
    }

    package var parts: [Part] = []
    /// Whether the word starts with a double quote, which search words keep as a phrase.
    package var isPhrase: Bool = false
    package var span: Span

    package init(parts: [Part] = [], isPhrase: Bool = false, span: Span) {
        self.parts = parts
        self.isPhrase = isPhrase
        self.span = span
    }

    /// The start of the word, up to any quote or expansion.
    package var bare: String { if case .bare(let text)? = parts.first { text } else { "" } }

    /// The text, if all of it is bare.
    package var keyword: String? {
        if parts.count == 1, case .bare(let text) = parts[0], !text.isEmpty { text } else { nil }
    }

    /// The text, if the word has no expansion.
    package var literal: String? { keyword ?? (hasExpansions ? nil : text { _ in "" }) }

    package var hasExpansions: Bool { parts.contains { if case .expansion = $0 { true } else { false } } }

    package var expansions: [Expansion] {
        parts.compactMap { if case .expansion(let expansion) = $0 { expansion } else { nil } }
    }

    /// The expansion, if the word is nothing else.
    package var onlyExpansion: Expansion? {
        let filled = parts.filter { $0 != .quoted("") }
        return if filled.count == 1, case .expansion(let expansion) = filled[0] { expansion } else { nil }
    }

    package func text(expanding expand: (Expansion) throws -> String) rethrows -> String {
        try parts.reduce(into: "") { result, part in
            switch part {
            case .bare(let text), .quoted(let text): result += text
            case .keptQuote: result += "\""
            case .expansion(let expansion): result += try expand(expansion)
            }
        }
    }

    /// The word as `name=value`, if its bare start has a `=` after the first character.
    package var assignment: (name: String, value: Word)? {
        guard bare.utf8.dropFirst().contains(UInt8(ascii: "=")), let pieces = split(at: "=", greedy: false),
            !pieces.left.parts.isEmpty
        else { return nil }
        return (pieces.left.bare, pieces.right)
    }

    /// Splits the word at the first of these characters that is bare: `a>=5` gives `a`, `>=` and `5`.
    ///
    /// Unless `greedy`, the mark is one character, not the whole run.
    package func split(at marks: String, greedy: Bool = true) -> (left: Word, mark: String, right: Word)? {
        let isMark = marks.unicodeScalars.contains as (Unicode.Scalar) -> Bool
        for case (let position, .bare(let whole)) in parts.enumerated() {
            let text = whole.unicodeScalars
            guard let start = text.firstIndex(where: isMark) else { continue }
            let mark = text[start...].prefix(greedy ? .max : 1).prefix(while: isMark)
            let before = String(text[..<start])
            let after = String(text[mark.endIndex...])
            var left = Word(parts: parts[..<position] + (before.isEmpty ? [] : [.bare(before)]), span: span)
            var right = Word(parts: (after.isEmpty ? [] : [.bare(after)]) + parts[(position + 1)...], span: span)
            // Only in the bare start is it known how many columns the text took.
            if position == 0 {
                let middle = min(span.columns.lowerBound + before.unicodeScalars.count, span.columns.upperBound)
                left.span.columns = span.columns.lowerBound..<middle
                right.span.columns = min(middle + mark.count, span.columns.upperBound)..<span.columns.upperBound
            }
            return (left, String(mark), right)
        }
        return nil
    }

    /// The word without the kept quotes at its two ends, if it has them.
    package var unquoted: Word {
        guard parts.count >= 2, parts.first == .keptQuote, parts.last == .keptQuote else { return self }
        return Word(parts: parts.dropFirst().dropLast(), span: span)
    }
}

extension String {
    /// The text written as one word that reads back as exactly this text, in quotes only if it needs them.
    package var asWord: String {
        let isSpecial = { (scalar: Unicode.Scalar) in
            scalar.properties.isWhitespace || "|$\\='\"“”#".unicodeScalars.contains(scalar)
        }
        guard isEmpty || unicodeScalars.contains(where: isSpecial) || ["-", "!"].contains(unicodeScalars.first) else {
            return self
        }
        // In single quotes, a backslash at the end of a line would join it to the next.
        let mayContinue = unicodeScalars.contains("\\") && unicodeScalars.contains { $0 == "\n" || $0 == "\r" }
        guard unicodeScalars.contains("'") || mayContinue else { return "'" + self + "'" }
        var result = "\""
        for scalar in unicodeScalars {
            if "$\\\"“”".unicodeScalars.contains(scalar) { result += "\\" }
            result.unicodeScalars.append(scalar)
        }
        return result + "\""
    }
}
