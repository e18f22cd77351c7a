import Endpoints
import Essentials
import JSON
import Text

/// Replaces keys with the names of their variables, however they are escaped, and also in a Basic header.
package struct Scrubber: Sendable {
    /// Anything shorter would turn up in honest data by chance.
    package static let shortestKey: Int = 6

    private let needles: [Needle]

    package init(_ credentials: [Credential]) {
        var needles: [Needle] = []
        for credential in credentials {
            func hide(_ key: String) {
                guard key.utf8.count >= Self.shortestKey else { return }
                needles.append(Needle(key: Array(key.utf8), replacement: credential.secret.description))
            }
            if credential.mayBeFilter {
                // The value alone may be the user's own data.
                let pairs =
                    credential.isInQuery
                    ? [credential.field.name + "=" + credential.secret.value]
                    : credential.secret.value.split(whereSeparator: ";,".contains).map(\.trimmed)
                for pair in pairs {
                    let name = pair.prefix { $0 != "=" } + "="
                    if pair.utf8.count - name.utf8.count >= Self.shortestKey, name != "SignedHeaders=" {
                        needles.append(Needle(key: Array(pair.utf8), replacement: name + credential.secret.description))
                    }
                }
                continue
            }
            if let token = credential.basicToken { hide(token) }
            hide(credential.secret.value)
            for part in Self.parts(of: credential.secret.value) { hide(part) }
        }
        self.needles = needles
    }

    /// The most bytes that a key can take, with every one of its own escaped.
    var longestSpelling: Int { (needles.map(\.key.count).max() ?? 0) * Needle.longestEscape }

    package func scrub(_ text: String) -> String {
        findsKey(in: text) ? String(decoding: replacingKeys(in: Data(text.utf8)) ?? Data(), as: UTF8.self) : text
    }

    func scrub(_ headers: Headers) -> Headers {
        guard headers.fields.contains(where: { findsKey(in: $0.value) }) else { return headers }
        return Headers(headers.fields.map { .init(name: $0.name, value: scrub($0.value)) })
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
                result += needle.replacement.utf8
                position = data.startIndex + range.upperBound
            }
            return result + data[position...]
        }
    }

    private func findsKey(in text: String) -> Bool {
        text.withBytes { bytes in needles.contains { !$0.occurrences(in: UnsafeRawBufferPointer(bytes)).isEmpty } }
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
        func isMark(_ byte: UInt8) -> Bool {
            byte == UInt8(ascii: " ") || byte == UInt8(ascii: "=") || byte == UInt8(ascii: ":")
        }
        let longestPlainWord = 12
        return value.withBytes { bytes in
            bytes.split(separator: UInt8(ascii: ";")).compactMap { item in
                guard let last = item.split(whereSeparator: isMark).dropFirst().last, last.count >= shortestKey else {
                    return nil
                }
                let part = String(decoding: last, as: UTF8.self)
                return part.count > longestPlainWord || !part.allSatisfy(\.isLetter) ? part : nil
            }
        }
    }
}
