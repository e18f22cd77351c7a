import Essentials
import Text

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
        func decoded(_ bytes: Slice<UnsafeBufferPointer<UInt8>>) -> String {
            let text = String(decoding: bytes, as: UTF8.self)
            guard bytes.contains(where: { $0 == UInt8(ascii: "%") || $0 == UInt8(ascii: "+") }) else { return text }
            return text.replacing("+", with: " ").percentDecoded ?? text
        }
        items = encoded.withBytes { bytes in
            bytes.split(separator: UInt8(ascii: "&")).map { pair in
                let name = pair.prefix { $0 != UInt8(ascii: "=") }
                return URLQueryItem(name: decoded(name), value: decoded(pair[name.endIndex...].dropFirst()))
            }
        }
    }

    /// The first value under a name.
    public subscript(name: String) -> String? { items.first { $0.name == name }?.value }

    /// The text after `?`. Unlike `URLComponents`, this encodes `+`, which servers would read as a space.
    public var encoded: String {
        items.reduce(into: "") { text, item in
            if !text.isEmpty { text += "&" }
            text += item.name.percentEncoded() + "="
            text += (item.value ?? "").percentEncoded(keeping: ",")
        }
    }

    /// Adds an item at the end.
    public mutating func append(_ name: String, _ value: String) {
        items.append(URLQueryItem(name: name, value: value))
    }

    /// The items of both queries.
    public static func + (first: Query, second: Query) -> Query { Query(first.items + second.items) }
}
