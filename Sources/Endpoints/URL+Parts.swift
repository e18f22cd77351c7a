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
        query.items.isEmpty ? self : editingQuery { $0.append(query.encoded) }
    }

    /// Leaves the other items spelt exactly as they were.
    package func removingQueryItems(where isRemoved: (_ name: String) -> Bool) -> URL {
        guard queryItems.items.contains(where: { isRemoved($0.name) }) else { return self }
        return editingQuery { $0.removeAll { Query(encoded: $0).items.contains { isRemoved($0.name) } } }
    }

    private func editingQuery(_ edit: (inout [String]) -> Void) -> URL {
        var pairs = (query() ?? "").split(separator: "&").map(String.init)
        edit(&pairs)
        let stem = String(decoding: absoluteString.utf8.prefix { !"?#".utf8.contains($0) }, as: UTF8.self)
        return URL(string: pairs.isEmpty ? stem : stem + "?" + pairs.joined(separator: "&")) ?? self
    }
}
