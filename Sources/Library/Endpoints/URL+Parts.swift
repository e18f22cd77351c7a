import Essentials
import Text

extension URL {
    /// Makes an http or https address from text that a person or a server wrote; `nil` for anything else.
    public init?(web text: String) {
        self.init(reference: text, relativeTo: nil)
        guard isWeb else { return nil }
    }

    /// Resolves an address that a person or a server wrote, encoding only what a URL cannot hold.
    ///
    /// Left to itself, Foundation answers one `[` or stray `%` by encoding every existing escape again.
    public init?(reference text: String, relativeTo base: URL?) {
        let bytes = Array(text.utf8)
        let authority = bytes.prefix(8).firstRange(of: "//".utf8).map { slashes in
            bytes[slashes.upperBound...].prefix { !"/?#".utf8.contains($0) }.indices
        }
        let fragment = bytes.firstIndex(of: UInt8(ascii: "#"))
        let encoded = bytes.enumerated().flatMap { position, byte -> [UInt8] in
            let isKept =
                switch Unicode.Scalar(byte) {
                case "%":
                    bytes[position...].dropFirst().prefix(2).count { Character(Unicode.Scalar($0)).isHexDigit } == 2
                case "[", "]": authority?.contains(position) == true
                case "#": position == fragment
                default: byte.isUnreserved || ":/?@!$&'()*+,;=".utf8.contains(byte)
                }
            return isKept ? [byte] : byte.escaped
        }
        guard let url = URL(string: String(decoding: encoded, as: UTF8.self), relativeTo: base) else { return nil }
        self = url.absoluteURL
    }

    /// Makes an address from a literal in the source, which must be valid.
    public init(literal: StaticString) {
        guard let url = URL(string: "\(literal)") else { preconditionFailure("\(literal) is not a URL") }
        self = url
    }

    package var isWeb: Bool { ["http", "https"].contains(scheme?.lowercased()) && host()?.isEmpty == false }

    /// The scheme, host and port: what must match for a key to be sent (RFC 6454).
    package var origin: String {
        let scheme = scheme?.lowercased() ?? ""
        let port = port ?? (scheme == "https" ? 443 : 80)
        return "\(scheme)://\(host()?.lowercased() ?? ""):\(port)"
    }

    package var queryItems: Query { Query(encoded: query() ?? "") }

    package func adding(_ query: Query) -> URL {
        query.items.isEmpty ? self : adding(encodedQuery: query.encoded)
    }

    package func adding(encodedQuery: String) -> URL {
        encodedQuery.isEmpty ? self : URL(string: text(adding: encodedQuery)) ?? self
    }

    /// The address with more items in its query, for those who need not have it parsed again.
    func text(adding encodedQuery: String) -> String {
        guard !encodedQuery.isEmpty else { return absoluteString }
        let own = query() ?? ""
        return withoutQuery + "?" + (own.isEmpty ? "" : own + "&") + encodedQuery
    }

    /// Leaves the other items spelt exactly as they were.
    package func removingQueryItems(where isRemoved: (_ name: String) -> Bool) -> URL {
        guard queryItems.items.contains(where: { isRemoved($0.name) }) else { return self }
        let pairs = (query() ?? "").split(separator: "&").filter {
            !Query(encoded: String($0)).items.contains { isRemoved($0.name) }
        }
        return URL(string: withoutQuery + (pairs.isEmpty ? "" : "?" + pairs.joined(separator: "&"))) ?? self
    }

    var withoutQuery: String {
        let text = absoluteString
        return text.withBytes { bytes in
            let end = bytes.firstIndex { $0 == UInt8(ascii: "?") || $0 == UInt8(ascii: "#") }
            return end.map { String(decoding: bytes[..<$0], as: UTF8.self) } ?? text
        }
    }
}
