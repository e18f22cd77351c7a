import Language
import ModuleKit
import Text

/// `LEFT OP RIGHT`, with or without spaces around the operator.
struct Comparison {
    enum Operator: String, CaseIterable {
        case equal = "="
        case notEqual = "!="
        case less = "<"
        case atMost = "<="
        case greater = ">"
        case atLeast = ">="
        case contains = "~"

        var isOrdering: Bool { ![.equal, .notEqual, .contains].contains(self) }

        /// The one that says the same with the sides exchanged.
        var mirrored: Operator? {
            switch self {
            case .equal, .notEqual: self
            case .less: .greater
            case .atMost: .atLeast
            case .greater: .less
            case .atLeast: .atMost
            case .contains: nil
            }
        }
    }

    private static let marks: String = "=!<>~"
    private static let lookalikes: [String: Operator] = [
        "==": .equal, "===": .equal, "is": .equal, "eq": .equal, "<>": .notEqual, "ne": .notEqual, "=>": .atLeast,
        "=<": .atMost,
        "gt": .greater, "lt": .less, "=~": .contains, "~=": .contains, "contains": .contains, "like": .contains,
        "has": .contains,
    ]

    let left: Word
    let `operator`: Operator
    let right: Word

    init(_ call: Call) throws {
        let words = call.bindings.flatMap(\.words)
        let usage = "Usage: " + (call.verb?.usage ?? "")
        let (left, mark, rest): (Word, (text: String, span: Span?), [Word])
        if words.count >= 3, let text = words[1].keyword,
            words[0].split(at: Self.marks) == nil || text.allSatisfy(Self.marks.contains),
            text.allSatisfy(Self.marks.contains) || !text.contains(where: Self.marks.contains)
        {
            left = words[0]
            mark = (text, words[1].span)
            rest = Array(words[2...])
        } else if let position = words.prefix(2).firstIndex(where: { $0.split(at: Self.marks) != nil }),
            let pieces = words[position].split(at: Self.marks), pieces.left.parts.isEmpty == (position == 1)
        {
            let attached = pieces.right.parts.isEmpty ? [] : [pieces.right.unquoted]
            left = position == 0 ? pieces.left : words[0]
            mark = (pieces.mark, words[position].span)
            rest = attached + words[(position + 1)...]
        } else {
            throw Failure.mistake(
                "\(call.name) needs a comparison, such as `a >= 5`", at: words.covering ?? call.span, advice: usage)
        }
        guard let known = Operator(rawValue: mark.text) else {
            let names = Operator.allCases.map(\.rawValue)
            throw Failure.mistake(
                "`\(mark.text)` is no operator; there are \(names.joined(separator: " "))", at: mark.span,
                suggestion: Self.lookalikes[mark.text.lowercased()]?.rawValue ?? names.nearest(to: mark.text))
        }
        guard let right = rest.first else {
            throw Failure.mistake("a value is missing after \(mark.text); '' is the empty one", at: mark.span)
        }
        guard rest.count == 1 else {
            let isJoined = ["and", "&&"].contains(rest[1].keyword?.lowercased())
            throw Failure.mistake(
                "\(call.name) takes one comparison with one value", at: rest[1].span,
                advice: isJoined
                    ? "For a second condition, add `| \(call.name) …`." : "Put quotes around a value that has spaces.")
        }
        self.left = left
        self.operator = known
        self.right = right
    }
}
