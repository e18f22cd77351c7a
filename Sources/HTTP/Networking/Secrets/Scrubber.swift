import Endpoints
import Essentials
import JSON
import ModuleKit
import Platform
import Text

/// Replaces keys with the names of their variables: raw, percent-encoded, JSON-escaped, or in a Basic header.
package struct Scrubber: Sendable {
    /// Anything shorter would turn up in honest data by chance.
    package static let shortestKey: Int = 6

    private let needles: [(bytes: [UInt8], replacement: [UInt8])]

    package init(_ credentials: [Credential]) {
        needles = credentials.flatMap { credential in
            let forms: [String?] =
                [credential.basicToken, credential.secret.value] + Self.parts(of: credential.secret.value)
            return forms.compactMap(\.self).filter { $0.utf8.count >= Self.shortestKey }
                .map { (Array($0.utf8), Array(credential.secret.description.utf8)) }
        }
    }

    /// The `KEY` of `Bearer KEY`, `name=KEY; …` and `user:KEY`, which may be echoed alone. A plain word is no key.
    private static func parts(of value: String) -> [String] {
        value.utf8.split(separator: UInt8(ascii: ";")).compactMap { item in
            let part = item.split(whereSeparator: " =:".utf8.contains).dropFirst().last.map { String(Substring($0)) }
            return part.flatMap { $0.count > 12 || !$0.allSatisfy(\.isLetter) ? $0 : nil }
        }
    }

    package func scrub(_ text: String) -> String {
        var text = text
        let hasKey = text.withUTF8 { bytes in
            needles.contains { !Self.occurrences(of: $0.bytes, in: UnsafeRawBufferPointer(bytes)).isEmpty }
        }
        return hasKey ? String(decoding: scrub(Data(text.utf8)), as: UTF8.self) : text
    }

    /// Data with no key in it is returned as it is, uncopied.
    func scrub(_ data: Data) -> Data {
        needles.reduce(data) { data, needle in
            let found = data.withUnsafeBytes { Self.occurrences(of: needle.bytes, in: $0) }
            guard !found.isEmpty else { return data }
            var result = Data(capacity: data.count)
            var position = data.startIndex
            for range in found {
                result += data[position..<data.startIndex + range.lowerBound]
                result += needle.replacement
                position = data.startIndex + range.upperBound
            }
            return result + data[position...]
        }
    }

    private static func occurrences(of key: [UInt8], in bytes: UnsafeRawBufferPointer) -> [Range<Int>] {
        // Encoders leave letters and digits alone, so the C library can look for those that the key starts with.
        let anchor = key.prefix(while: \.isLetterOrDigit)
        var found: [Range<Int>] = []
        var start = 0
        while let hit = bytes.firstOffset(of: anchor, from: start) {
            start = hit
            let end = key.reduce(Optional(start)) { position, byte in
                position.flatMap { Self.end(of: byte, in: bytes, at: $0) }
            }
            // A key of digits alone is not hiding inside a longer number.
            let neighbours = end.map { Array(bytes[..<start].suffix(1)) + bytes[$0...].prefix(1) } ?? []
            if let end, !(key.allSatisfy(\.isDigit) && neighbours.contains(where: \.isDigit)) {
                found.append(start..<end)
            }
            start = end ?? start + 1
        }
        return found
    }

    /// Where a spelling of `byte` that starts at `position` ends.
    private static func end(of byte: UInt8, in bytes: UnsafeRawBufferPointer, at position: Int) -> Int? {
        guard position < bytes.count else { return nil }
        if !byte.isLetterOrDigit, "%\\".utf8.contains(bytes[position]) {
            let hex = [byte].hexadecimal
            for spelling in ["%25" + hex, "%" + hex, "\\u00" + hex, "\\" + String(Unicode.Scalar(byte))] {
                let candidate = String(decoding: bytes[position...].prefix(spelling.utf8.count), as: UTF8.self)
                if candidate.lowercased() == spelling { return position + spelling.utf8.count }
            }
        }
        // A form turns a space into `+`, and a careless server turns `+` into a space.
        return bytes[position] == byte || (" +".utf8.contains(byte) && " +".utf8.contains(bytes[position]))
            ? position + 1 : nil
    }
}
