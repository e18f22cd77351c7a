import Foundation

/// Names and values for a URL's query or a form, in order. A name may repeat.
public struct Query: Hashable, Sendable, ExpressibleByDictionaryLiteral {
    /// The items, not yet encoded.
    public var items: [URLQueryItem]

    /// Makes a query from items.
    public init(_ items: [URLQueryItem]) { self.items = items }

    /// Makes a query from a literal such as `["q": text, "page": nil]`, leaving out the names with no value.
    public init(dictionaryLiteral elements: (String, String?)...) {
        items = elements.compactMap { name, value in value.map { URLQueryItem(name: name, value: $0) } }
    }

    /// Reads `a=1&b=2` as a server would: `+` is a space.
    public init(encoded: String) {
        func decoded(_ text: Substring) -> String {
            guard text.utf8.contains(where: { $0 == UInt8(ascii: "%") || $0 == UInt8(ascii: "+") }) else {
                return String(text)
            }
            return text.replacingOccurrences(of: "+", with: " ").removingPercentEncoding ?? String(text)
        }
        items = encoded.utf8.split(separator: UInt8(ascii: "&")).map { pair in
            let name = pair.prefix { $0 != UInt8(ascii: "=") }
            return URLQueryItem(
                name: decoded(Substring(name)), value: decoded(Substring(pair[name.endIndex...].dropFirst())))
        }
    }

    /// The first value under a name.
    public subscript(name: String) -> String? { items.first { $0.name == name }?.value }

    /// The text after `?`. Unlike `URLComponents`, this encodes `+`, which servers would read as a space.
    public var encoded: String {
        items.map { $0.name.percentEncoded() + "=" + ($0.value ?? "").percentEncoded(keeping: ",") }
            .joined(separator: "&")
    }

    /// Adds an item at the end.
    public mutating func append(_ name: String, _ value: String) {
        items.append(URLQueryItem(name: name, value: value))
    }

    /// The items of both queries.
    public static func + (first: Query, second: Query) -> Query { Query(first.items + second.items) }
}

extension String {
    /// The text with every byte percent-encoded, except those of `kept` and those that mean nothing in a URL.
    public func percentEncoded(keeping kept: String = "") -> String {
        guard !utf8.allSatisfy(\.isUnreserved) else { return self }
        var bytes: [UInt8] = []
        bytes.reserveCapacity(utf8.count * 3)
        for byte in utf8 {
            if byte.isUnreserved || kept.utf8.contains(byte) { bytes.append(byte) } else { bytes += byte.escaped }
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// The text as one segment of a URL's path, which it cannot leave by `/`, `?` or `..`.
    public var pathSegment: String {
        self == "." || self == ".." ? replacing(".", with: "%2E") : percentEncoded()
    }
}

extension UInt8 {
    package var isLetterOrDigit: Bool { (self | 0x20) &- 0x61 < 26 || self &- 0x30 < 10 }

    var escaped: [UInt8] {
        func digit(_ value: UInt8) -> UInt8 { value + (value < 10 ? 0x30 : 0x37) }
        return [UInt8(ascii: "%"), digit(self >> 4), digit(self & 15)]
    }

    /// RFC 3986 §2.3.
    var isUnreserved: Bool {
        switch Unicode.Scalar(self) {
        case "-", ".", "_", "~": true
        default: isLetterOrDigit
        }
    }
}

extension String {
    /// Whether the texts differ at most in the case of ASCII letters. It makes no lower-case copies.
    package func equalsIgnoringCase(_ other: String) -> Bool {
        guard utf8.count == other.utf8.count else { return false }
        return utf8.elementsEqual(other.utf8) {
            $0 == $1 || ($0 ^ $1 == 0x20 && $0.isLetterOrDigit && $1.isLetterOrDigit)
        }
    }
}
