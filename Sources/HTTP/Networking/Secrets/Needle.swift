import Platform
import Text

/// One key, and the search for it in any of its spellings.
struct Needle: Sendable {
    /// The most bytes that one byte of a key can be spelt with, as in `\u002b`.
    static let longestEscape: Int = 6

    let key: [UInt8]
    let replacement: String
    /// Encoders leave letters and digits alone, so the C library can look for the first run of those.
    private let anchor: ArraySlice<UInt8>

    init(key: [UInt8], replacement: String) {
        self.key = key
        self.replacement = replacement
        let run = key.drop { !$0.isLetterOrDigit }.prefix(while: \.isLetterOrDigit)
        anchor = run.isEmpty ? key.prefix(0) : run
    }

    func occurrences(in bytes: UnsafeRawBufferPointer) -> [Range<Int>] {
        guard bytes.count >= key.count else { return [] }
        let lead = anchor.startIndex
        var found: [Range<Int>] = []
        var position = 0
        while let hit = bytes.firstOffset(of: anchor, from: position) {
            // What stands before the anchor may be spelt at any length.
            let starts = stride(
                from: max(hit - lead * Self.longestEscape, found.last?.upperBound ?? 0), through: hit - lead, by: 1)
            let match = starts.lazy.compactMap { start in end(ofKeyAt: start, in: bytes).map { start..<$0 } }.first
            if let match, !isInsideNumber(match, in: bytes) { found.append(match) }
            position = max(match?.upperBound ?? 0, hit + 1)
        }
        return found
    }

    /// A key of digits alone is not hiding inside a longer number.
    private func isInsideNumber(_ range: Range<Int>, in bytes: UnsafeRawBufferPointer) -> Bool {
        key.allSatisfy(\.isDigit)
            && (bytes[..<range.lowerBound].last?.isDigit == true || bytes[range.upperBound...].first?.isDigit == true)
    }

    private func end(ofKeyAt start: Int, in bytes: UnsafeRawBufferPointer) -> Int? {
        var position = start
        for byte in key {
            guard let length = Self.length(ofSpellingOf: byte, atStartOf: bytes[position...]) else { return nil }
            position += length
        }
        return position
    }

    /// How many bytes spell `byte` here: as itself, percent-encoded once or twice, or with an escape of JSON or XML.
    private static func length(ofSpellingOf byte: UInt8, atStartOf rest: Slice<UnsafeRawBufferPointer>) -> Int? {
        guard let first = rest.first else { return nil }
        if !byte.isLetterOrDigit, first == UInt8(ascii: "%") || first == UInt8(ascii: "\\") {
            for prefix in ["%25", "%", "\\u00"] where rest.starts(with: prefix.utf8) {
                let digits = rest.dropFirst(prefix.utf8.count).prefix(2)
                if digits.count == 2, digits.first?.hexValue == byte >> 4, digits.last?.hexValue == byte & 15 {
                    return prefix.utf8.count + 2
                }
            }
            if first == UInt8(ascii: "\\"), rest.dropFirst().first == byte { return 2 }
        }
        if !byte.isLetterOrDigit, first == UInt8(ascii: "&"), let length = length(ofEntityFor: byte, atStartOf: rest) {
            return length
        }
        // A form turns a space into `+`, and a careless server turns `+` into a space.
        return first == byte || (" +".utf8.contains(byte) && " +".utf8.contains(first)) ? 1 : nil
    }

    private static func length(ofEntityFor byte: UInt8, atStartOf rest: Slice<UnsafeRawBufferPointer>) -> Int? {
        let names: [Unicode.Scalar: String] = ["&": "amp", "<": "lt", ">": "gt", "\"": "quot", "'": "apos"]
        let spellings = ["#x" + String(byte, radix: 16), "#\(byte)", names[Unicode.Scalar(byte)]].compactMap(\.self)
        let start = String(decoding: rest.prefix(longestEscape), as: UTF8.self).lowercased()
        return spellings.map { "&\($0);" }.first(where: start.hasPrefix)?.utf8.count
    }
}
