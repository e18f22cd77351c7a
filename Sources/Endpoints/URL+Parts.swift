import Foundation

extension URL {
    /// Makes an http or https address from text that a person or a server wrote; `nil` for anything else.
    public init?(web text: String) {
        self.init(string: text.percentEncoded(keeping: "%:/?#[]@!$&'()*+,;="))
        guard isWeb else { return nil }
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
        return "\(scheme)://\(host()?.lowercased() ?? ""):\(port ?? (scheme == "https" ? 443 : 80))"
    }

    package var queryItems: Query { Query(encoded: query() ?? "") }

    package func adding(_ query: Query) -> URL {
        query.items.isEmpty
            ? self : withQuery(self.query().flatMap { $0.isEmpty ? nil : $0 + "&" + query.encoded } ?? query.encoded)
    }

    /// Leaves the other items spelt exactly as they were.
    package func removingQueryItems(where isRemoved: (_ name: String) -> Bool) -> URL {
        guard queryItems.items.contains(where: { isRemoved($0.name) }) else { return self }
        let pairs = (query() ?? "").split(separator: "&").filter {
            !Query(encoded: String($0)).items.contains { isRemoved($0.name) }
        }
        return withQuery(pairs.joined(separator: "&"))
    }

    var withoutQuery: Substring {
        Substring(absoluteString.utf8.prefix { $0 != UInt8(ascii: "?") && $0 != UInt8(ascii: "#") })
    }

    private func withQuery(_ encoded: String) -> URL {
        URL(string: String(withoutQuery) + (encoded.isEmpty ? "" : "?" + encoded)) ?? self
    }
}
