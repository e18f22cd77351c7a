import Checker
import Language
import Registry
import Text

/// A stretch of a line that is being typed, and what it is.
package struct Highlight: Equatable, Sendable {
    package enum Role: Sendable { case name, habit, unknownName, option, quoted, expansion }

    /// In scalars.
    package let columns: Range<Int>
    package let role: Role
}

extension Vocabulary {
    /// In order.
    package func highlights(in line: String) -> [Highlight] {
        let end = line.unicodeScalars.count
        return script(line).flatMap(\.line.stages).flatMap { stage in
            let words = stage.words
            let (length, role) = nameRole(of: words, lineEnd: end)
            return words.enumerated().compactMap { position, word in
                (position < length ? role : Self.role(of: word)).map { Highlight(columns: word.span.columns, role: $0) }
            }
        }
    }

    /// A name that is still being typed is not yet wrong.
    private func nameRole(of words: [Word], lineEnd: Int) -> (length: Int, role: Highlight.Role?) {
        if let found = try? target(of: words.names) { return (found.length, .name) }
        let first = words.first?.literal?.lowercased() ?? ""
        let length = modules.names.contains(first) ? 2 : 1
        guard
            words.dropFirst(length).first != nil
                || (words.count == length && words.last?.span.columns.upperBound != lineEnd)
        else {
            return (1, length == 2 ? .name : nil)
        }
        return (length, length == 1 && Correction.knows(first) ? .habit : .unknownName)
    }

    private static func role(of word: Word) -> Highlight.Role? {
        if word.hasExpansions { return .expansion }
        if word.keyword == nil { return .quoted }
        return word.bare.hasPrefix("--") ? .option : nil
    }
}
