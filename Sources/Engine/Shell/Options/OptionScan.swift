import Language
import ModuleKit
import Text

/// The words of a stage, with its options taken out.
struct OptionScan {
    struct Use {
        let option: Option
        /// `nil` for a flag that is simply named.
        let value: Word?
        /// The words that it took.
        let source: [Word]

        var span: Span? { source.first?.span }

        func apply(to settings: inout Settings, expanding expand: (Word) throws -> String) throws {
            do { try option.apply(value.map(expand) ?? "true", to: &settings) } catch let error as InvalidArgument {
                throw Failure(error, at: value?.span)
            }
        }
    }

    private(set) var uses: [Use] = []
    /// The words before any `--`.
    private(set) var words: [Word] = []
    /// The `--` and the words after it, which are never parameters or options.
    private(set) var tail: [Word] = []
    /// The first mistake. Completion carries on past it.
    private(set) var failure: Failure?
    /// An option at the very end that still lacks its value.
    private(set) var unfinished: Option?

    init(_ all: [Word]) {
        var rest = all[...]
        while let word = rest.popFirst() {
            if word.keyword == "--" {
                tail = [word] + rest
                return
            }
            let assignment = word.bare.hasPrefix("--") ? word.assignment : nil
            let name = assignment?.name ?? word.keyword ?? ""
            guard name.hasPrefix("-"), let option = option(named: name, at: word.span) else {
                words.append(word)
                continue
            }
            let next = option.placeholder != nil && assignment == nil ? rest.popFirst() : nil
            if option.placeholder != nil, assignment == nil, next == nil {
                unfinished = option
                failure = failure ?? .mistake("\(name) needs a value: \(option.placeholder ?? "")", at: word.span)
            }
            uses.append(
                Use(option: option, value: assignment?.value ?? next, source: [word] + (next.map { [$0] } ?? [])))
        }
    }

    /// A word such as `-7d`, `-label:bug` or `---` is no option, and no mistake either.
    private mutating func option(named name: String, at span: Span) -> Option? {
        if let option = Option.all.first(where: { $0.spelling == name.lowercased() || $0.short == name }) {
            return option
        }
        if name.hasPrefix("--"), name.dropFirst(2).first?.isLetter == true {
            failure = failure ?? .unknownOption(name, at: span)
        }
        return nil
    }
}
