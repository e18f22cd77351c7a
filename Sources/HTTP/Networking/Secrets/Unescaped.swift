import Text

/// A stretch of text as it reads once the escapes of addresses, JSON and XML are undone, with where each byte came from.
struct Unescaped {
    /// What an escape starts with.
    static let marks: [UInt8] = Array("%\\&".utf8)
    private static let entities: [(name: String, byte: Unicode.Scalar)] = [
        ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"),
    ]

    private(set) var bytes: [UInt8] = []
    /// Where each byte starts in the original, and last where the stretch ends.
    private(set) var origins: [Int] = []

    init(_ original: UnsafeRawBufferPointer, within range: Range<Int>) {
        bytes = Array(original[range])
        origins = Array(range.lowerBound...range.upperBound)
    }

    private init() {}

    /// `nil` if there is no escape left.
    func unescapedOnce() -> Unescaped? {
        var plain = Unescaped()
        var position = 0
        while position < bytes.count {
            let (byte, length) = Self.escape(atStartOf: bytes[position...]) ?? (bytes[position], 1)
            plain.bytes.append(byte)
            plain.origins.append(origins[position])
            position += length
        }
        plain.origins.append(origins[position])
        return plain.bytes.count < bytes.count ? plain : nil
    }

    /// The byte that an escape stands for, and the escape's length.
    static func escape(atStartOf text: some Collection<UInt8>) -> (byte: UInt8, length: Int)? {
        func number(after skipped: Int, digits: Int, radix: Int = 16, closing: Int = 0) -> (UInt8, Int)? {
            let spelt = text.dropFirst(skipped).prefix(digits)
            guard spelt.count == digits, spelt.first?.hexValue != nil else { return nil }
            return UInt8(String(decoding: spelt, as: UTF8.self), radix: radix).map { ($0, skipped + digits + closing) }
        }
        switch text.first.map(Unicode.Scalar.init) {
        case "%": return number(after: 1, digits: 2)
        case "\\" where text.starts(with: "\\u".utf8): return number(after: 2, digits: 4)
        case "\\": return text.dropFirst().first.flatMap { $0.isLetterOrDigit ? nil : ($0, 2) }
        case "&" where text.starts(with: "&#".utf8):
            let isHex = text.dropFirst(2).first?.lowercased == UInt8(ascii: "x")
            let digits = text.dropFirst(isHex ? 3 : 2).prefix(Needle.longestEscape).prefix { $0 != UInt8(ascii: ";") }
                .count
            return text.dropFirst((isHex ? 3 : 2) + digits).first == UInt8(ascii: ";")
                ? number(after: isHex ? 3 : 2, digits: digits, radix: isHex ? 16 : 10, closing: 1) : nil
        case "&":
            return entities.first { text.starts(with: $0.name.utf8) }.map {
                (UInt8(ascii: $0.byte), $0.name.utf8.count)
            }
        default: return nil
        }
    }
}
