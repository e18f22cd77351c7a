import Endpoints
import Essentials
import JSON

/// Replaces keys with the names of their variables: raw, percent-encoded, JSON-escaped, or in a Basic header.
package struct Scrubber: Sendable {
    /// Anything shorter would turn up in honest data by chance.
    package static let shortestKey: Int = 6

    private let needles: [Needle]

    package init(_ credentials: [Credential]) {
        needles = credentials.flatMap { credential in
            let forms: [String?] =
                [credential.basicToken, credential.secret.value] + Self.parts(of: credential.secret.value)
            return forms.compactMap(\.self).filter { $0.utf8.count >= Self.shortestKey }.map {
                Needle(key: Array($0.utf8), replacement: Array(credential.secret.description.utf8))
            }
        }
    }

    /// The most bytes that a key can take, with every one of its own escaped.
    var longestSpelling: Int { (needles.map(\.key.count).max() ?? 0) * Needle.longestEscape }

    package func scrub(_ text: String) -> String {
        var text = text
        let hasKey = text.withUTF8 { bytes in
            needles.contains { !$0.occurrences(in: UnsafeRawBufferPointer(bytes)).isEmpty }
        }
        return hasKey ? String(decoding: replacingKeys(in: Data(text.utf8)) ?? Data(), as: UTF8.self) : text
    }

    /// The body without its keys, or `nil` if it has none. What was JSON is JSON still.
    func scrub(body: Data) -> Data? {
        guard let replaced = replacingKeys(in: body) else { return nil }
        guard Self.values(in: replaced) == nil, let values = Self.values(in: body) else { return replaced }
        // The key was a number, or lay across an escape or a quote.
        return Data(values.map { scrub($0).description + "\n" }.joined().utf8)
    }

    /// As `scrub(body:)`, but byte for byte, so JSON may come out malformed.
    func replacingKeys(in original: Data) -> Data? {
        needles.reduce(nil) { changed, needle in
            let data = changed ?? original
            let found = data.withUnsafeBytes(needle.occurrences)
            guard !found.isEmpty else { return changed }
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

    private func scrub(_ json: JSON) -> JSON {
        switch json.kind {
        case .array: return JSON(array: json.elements.map(scrub))
        case .object: return JSON(object: json.members.map { (scrub($0), scrub($1)) })
        default:
            guard let text = json.scalar, case let clean = scrub(text), clean != text else { return json }
            return JSON(clean)
        }
    }

    private static func values(in data: Data) -> [JSON]? {
        var parser = JSONSequenceParser()
        return try? parser.values(adding: data, isEnd: true)
    }

    /// The `KEY` of `Bearer KEY`, `name=KEY; …` and `user:KEY`, which may be echoed alone. A plain word is no key.
    private static func parts(of value: String) -> [String] {
        value.utf8.split(separator: UInt8(ascii: ";")).compactMap { item in
            let part = item.split(whereSeparator: " =:".utf8.contains).dropFirst().last.map { String(Substring($0)) }
            let longestPlainWord = 12
            return part.flatMap { $0.count > longestPlainWord || !$0.allSatisfy(\.isLetter) ? $0 : nil }
        }
    }
}
