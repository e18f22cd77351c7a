import ModuleKit
import Text

/// Spellings that SQLite accepts, but reads otherwise than they were meant.
extension QueryText {
    private static let textFunctions: Set<String> = [
        "day", "week", "month", "extract", "substr", "strftime", "date", "trim", "replace",
    ]

    /// A warning for each slip that shows in the text alone.
    var slips: [String] { words.indices.compactMap { unquotedDate(at: $0) ?? textAgainstNumber(at: $0) } }

    /// The `x` of `t <= x`, `t > x`, `t = x` or `t between … and x`. If it is a day, times on that day test wrongly.
    func inclusiveLimit(of token: Int) -> Int? {
        guard let word = words.firstIndex(of: token) else { return nil }
        if self[word + 1]?.keyword == "between", self[word + 3]?.keyword == "and", self[word + 4] != nil {
            return words[word + 4]
        }
        guard let (comparison, other) = comparison(after: word), !["<", ">="].contains(comparison) else { return nil }
        return words[other]
    }

    /// `2025-01-31`, which is 1993.
    private func unquotedDate(at word: Int) -> String? {
        guard self[word]?.kind == .wholeNumber else { return nil }
        let spelling = tokens[words[word]...].prefix { $0.kind == .wholeNumber || $0.text == "-" }.prefix(5).map(\.text)
        guard [[4, 1, 2], [4, 1, 2, 1, 2]].contains(spelling.map(\.count)), spelling[2] <= "12" else { return nil }
        return "\(spelling.joined()) is read as a subtraction; a date goes in single quotes"
    }

    /// `month(d) = 3`: any text is greater than any number.
    private func textAgainstNumber(at word: Int) -> String? {
        guard let name = self[word]?.keyword, Self.textFunctions.contains(name), !isInArithmetic(words[word]),
            let end = endOfCall(at: words[word]).flatMap(words.firstIndex(of:))
        else { return nil }
        let other =
            ["between", "in"].contains(self[end + 1]?.keyword)
            ? firstListed(after: end + 1) : comparison(after: end)?.other
        guard let other, self[other]?.text.first?.isNumber == true else { return nil }
        return "\(name)() gives text, which to SQL is greater than any number; quote the number, or use cast(… as real)"
    }

    /// The first value after `between` or `in`.
    private func firstListed(after keyword: Int) -> Int { keyword + (self[keyword + 1]?.text == "(" ? 2 : 1) }
}
