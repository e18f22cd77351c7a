import Failures
import Language
import Rows
import Text

/// The words of a stage, with its options taken out.
package struct OptionScan {
    package struct Use: Sendable {
        package let option: Option
        /// `nil` for a flag that is simply named.
        package let value: Word?
        /// The words that it took.
        let source: [Word]

        package var span: Span? { source.first?.span }

        package func apply(to settings: inout Settings, expanding expand: (Word) throws -> String) throws {
            let text = try value.map(expand) ?? "true"
            do { try option.apply(text, to: &settings) } catch { throw Failure(wrapping: error, at: value?.span) }
        }
    }

    private(set) var uses: [Use] = []
    /// The words before any `--`.
    package private(set) var words: [Word] = []
    /// The `--` and the words after it, which are never parameters or options.
    private(set) var tail: [Word] = []
    /// The first mistake. Completion carries on past it.
    private(set) var failure: Failure?
    /// An option at the very end that still lacks its value.
    package private(set) var unfinished: Option?

    /// The short forms of a request's options count only `withRequestShorts`, since elsewhere `-i` is a word.
    package init(_ all: [Word], withRequestShorts: Bool = false) {
        var rest = all[...]
        words.reserveCapacity(all.count)
        while let word = rest.popFirst() {
            if word.keyword == "--" {
                tail = [word] + rest
                return
            }
            let assignment = word.bare.hasPrefix("--") ? word.assignment : nil
            let name = assignment?.name ?? word.keyword ?? ""
            guard name.hasPrefix("-"), let option = option(named: name, at: word.span, withRequestShorts) else {
                words.append(word)
                continue
            }
            let takesNextWord = option.placeholder != nil && assignment == nil
            let next = takesNextWord ? rest.popFirst() : nil
            if takesNextWord, next == nil {
                unfinished = option
                failure =
                    failure
                    ?? Failure(
                        UsageProblem.optionNeedsValue(name, placeholder: option.placeholder ?? ""), at: word.span)
            }
            uses.append(
                Use(option: option, value: assignment?.value ?? next, source: [word] + (next.map { [$0] } ?? [])))
        }
    }

    /// A word such as `-7d`, `-label:bug` or `---` is no option, and no mistake either.
    private mutating func option(named name: String, at span: Span, _ withRequestShorts: Bool) -> Option? {
        guard name.hasPrefix("--") else {
            return Option.all.first { $0.short == name && (withRequestShorts || $0.scope != .request) }
        }
        let long = String(name.dropFirst(2))
        if let option = Option.all.first(where: { $0.name.equalsIgnoringCase(long) }) { return option }
        if long.first?.isLetter == true { failure = failure ?? .unknownOption(name, at: span) }
        return nil
    }
}
