extension String {
    /// The cells that the text takes on a terminal.
    package var width: Int {
        utf8.allSatisfy { $0 < 0x80 } ? utf8.count : unicodeScalars.reduce(0) { $0 + $1.width }
    }

    /// The text, ending in `…` if it had to be cut to fit.
    package func cut(to limit: Int) -> String {
        guard utf8.count > limit, width > limit else { return self }
        return prefix(width: limit - 1) + "…"
    }

    package func padded(to limit: Int, alignedRight: Bool = false) -> String {
        let padding = String(repeating: " ", count: Swift.max(limit - width, 0))
        return alignedRight ? padding + self : self + padding
    }

    /// The text in lines of at most `limit` cells. An address is never broken, so that it can still be copied.
    package func wrapped(to limit: Int?) -> [String] {
        guard limit != nil || utf8.contains(0x0A) else { return [self] }
        return utf8.split(separator: 0x0A, omittingEmptySubsequences: false).map { String(Substring($0)) }.flatMap {
            paragraph -> [String] in
            guard let limit = limit.map({ Swift.max($0, 10) }), paragraph.width > limit else { return [paragraph] }
            var lines: [String] = []
            var line = ""
            for var word in paragraph.split(separator: " ") {
                let isBreakable = !word.contains("://") && String(word).width > limit
                if !line.isEmpty, line.width + 1 + (isBreakable ? 4 : String(word).width) > limit {
                    lines.append(exchange(&line, with: ""))
                }
                if !line.isEmpty { line += " " }
                while isBreakable, case let piece = word.prefix(width: limit - line.width),
                    piece.endIndex < word.endIndex
                {
                    // Even a character wider than the line has to go somewhere.
                    let taken = piece.isEmpty ? word.prefix(1) : piece
                    lines.append(exchange(&line, with: "") + taken)
                    word = word[taken.endIndex...]
                }
                line += word
            }
            return lines + [line]
        }
    }

}

extension StringProtocol {
    fileprivate func prefix(width limit: Int) -> SubSequence {
        var used = 0
        return prefix { character in
            used += character.unicodeScalars.reduce(0) { $0 + $1.width }
            return used <= limit
        }
    }
}
