import Language

/// A list for `in`, as apish and other languages write one: `a,b`, `"a, b","c"`, `('a','b')` or `[a,b]`.
extension Word {
    /// Its items, without their quotes. Brackets may be a value's own, so the ends count both with and without them.
    var listItems: [Word] {
        let items = piecesBetweenCommas
        let inner = withoutBrackets?.piecesBetweenCommas ?? []
        return (items + inner).map(\.withoutQuotes)
    }

    var isBareExpansion: Bool { parts.count == 1 && onlyExpansion != nil }

    private var piecesBetweenCommas: [Word] {
        var pieces: [[Part]] = [[]]
        for part in parts {
            guard case .bare(let text) = part else {
                pieces[pieces.count - 1].append(part)
                continue
            }
            let texts = text.split(separator: ",", omittingEmptySubsequences: false).map { Part.bare(String($0)) }
            pieces[pieces.count - 1] += texts.prefix(1)
            pieces += texts.dropFirst().map { [$0] }
        }
        return pieces.map { Word(parts: $0.filter { $0 != .bare("") }, span: span) }
    }

    private var withoutBrackets: Word? {
        guard let opening = bare.first, case .bare(let end)? = parts.last, let closing = end.last,
            ["()", "[]"].contains("\(opening)\(closing)")
        else { return nil }
        var inner = self
        inner.parts[parts.count - 1] = .bare(String(end.dropLast()))
        inner.parts[0] = .bare(String(inner.bare.dropFirst()))
        return inner
    }

    /// In the middle of a word, the parser leaves quotes in the text.
    private var withoutQuotes: Word {
        guard let text = keyword, text.count > 1, text.hasPrefix("'"), text.hasSuffix("'") else { return unquoted }
        return Word(parts: [.quoted(String(text.dropFirst().dropLast()))], span: span)
    }
}
