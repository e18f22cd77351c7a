import Essentials
import Failures
import JSON
import Text
import Values

/// Functions of text. Unlike SQLite's own, `lower`, `upper` and `like` know all letters.
extension SQLFunction {
    static func ofText() -> [SQLFunction] {
        var latest: (text: String, pattern: Pattern)?
        func pattern(_ bytes: Bytes) throws -> Pattern {
            if let latest, latest.text.utf8.elementsEqual(bytes) { return latest.pattern }
            let pattern = try Pattern(String(bytes))
            latest = (String(bytes), pattern)
            return pattern
        }
        return [
            SQLFunction("lower", 1) { .text($0.text(0)?.withLowercased { String($0) }) },
            SQLFunction("upper", 1) { .text($0.text(0).map { String($0).uppercased() }) },
            SQLFunction("unbase64", 1) { .text(try $0.text(0).map { try decodedBase64(String($0)) }) },
            SQLFunction("bool", 1, body: bool),
            ofTwoTexts("like") { .truth(LikePattern($0, escape: nil).matches($1)) },
            SQLFunction("like", 3) { arguments in
                guard let like = arguments.text(0), let text = arguments.text(1), let escape = arguments.text(2) else {
                    return .null
                }
                return .truth(LikePattern(like, escape: escape.first).matches(text))
            },
            ofTwoTexts("regexp") { .truth(try pattern($0).isFound(in: $1)) },
            ofTwoTexts("extract") { .text(try pattern($1).firstGroup(in: $0)) },
            ofTwoTexts("split") {
                .text(JSON(array: pieces(of: String($0), between: String($1)).map { JSON($0) }).description)
            },
        ]
    }

    private static func ofTwoTexts(_ name: String, body: @escaping (Bytes, Bytes) throws -> Result) -> SQLFunction {
        SQLFunction(name, 2) { arguments in
            guard let first = arguments.text(0), let second = arguments.text(1) else { return .null }
            return try body(first, second)
        }
    }

    private static func pieces(of text: String, between separator: String) -> [String] {
        guard !text.isEmpty else { return [] }
        return separator.isEmpty
            ? text.map(String.init)
            : text.split(separator: separator, omittingEmptySubsequences: false).map(String.init)
    }

    private static func bool(_ arguments: Arguments) throws -> Result {
        try arguments.values.number(of: arguments[0]).map { .spelt(.boolean, String($0.number != Number(0))) } ?? .null
    }

    /// Takes the alphabet for addresses too, with or without padding and line breaks.
    private static func decodedBase64(_ encoded: String) throws -> String {
        let digits = encoded.filter { !$0.isWhitespace && $0 != "=" }.replacing("-", with: "+").replacing(
            "_", with: "/")
        let padding = String(repeating: "=", count: (4 - digits.utf8.count % 4) % 4)
        guard let text = Data(base64Encoded: digits + padding).flatMap({ String(validating: $0, as: UTF8.self) }) else {
            throw Failure(SQLProblem.notBase64(encoded))
        }
        return text
    }
}

/// What follows `like`: `%` stands for any text, and `_` for one character.
private struct LikePattern {
    private enum Step: Equatable { case anyText, anyCharacter, byte(UInt8) }

    private var steps: [Step] = []

    init(_ pattern: Bytes, escape: UInt8?) {
        steps = pattern.withLowercased { lower in
            var (rest, steps) = (lower.makeIterator(), [Step]())
            while let byte = rest.next() {
                let wildcards: Step? =
                    byte == UInt8(ascii: "%") ? .anyText : byte == UInt8(ascii: "_") ? .anyCharacter : nil
                steps.append(byte == escape ? .byte(rest.next() ?? byte) : wildcards ?? .byte(byte))
            }
            return steps
        }
    }

    /// After a mismatch, the latest `%` takes one more character.
    func matches(_ subject: Bytes) -> Bool {
        subject.withLowercased { text in
            func characterEnd(after offset: Int) -> Int { text[(offset + 1)...].prefix { $0 & 0xC0 == 0x80 }.endIndex }
            var (step, offset) = (0, 0)
            var retry: (step: Int, offset: Int)?
            while offset < text.count {
                switch step < steps.count ? steps[step] : nil {
                case .anyText?: (step, retry) = (step + 1, (step + 1, offset))
                case .anyCharacter?: (step, offset) = (step + 1, characterEnd(after: offset))
                case .byte(text[offset])?: (step, offset) = (step + 1, offset + 1)
                default:
                    guard let earlier = retry else { return false }
                    (step, offset) = (earlier.step, characterEnd(after: earlier.offset))
                    retry = (step, offset)
                }
            }
            return steps[step...].allSatisfy { $0 == .anyText }
        }
    }
}
