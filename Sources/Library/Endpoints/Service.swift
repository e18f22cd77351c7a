import Essentials
import Text

/// What all requests to one API share: its address, its headers and its keys.
public struct Service: Hashable, Sendable {
    /// The address that paths are added to. It may have a path of its own, such as `/api/v3`.
    public var base: URL
    /// The headers of every request.
    public var headers: Headers
    /// The keys of every request.
    public var credentials: [Credential]

    /// Makes a service.
    public init(base: URL, headers: Headers = [:], credentials: [Credential] = []) {
        self.base = base
        self.headers = headers
        self.credentials = credentials
    }

    /// The base without its query or a final slash, ready to have a path added.
    package var root: String {
        var root = base.withoutQuery
        while root.hasSuffix("/") { root.removeLast() }
        return root
    }

    /// A request for a path below the base, such as `"/users/\(login)/repos"`.
    public func request(_ method: Request.Method = .get, _ path: URLPath, query: Query = [:]) -> Request {
        // The slash keeps a path from running on into the host.
        let separator = path.encoded.isEmpty || path.encoded.hasPrefix("/") ? "" : "/"
        let items = (base.queryItems + query).encoded
        let queryPart = items.isEmpty ? "" : "?" + items
        let url = URL(string: root + separator + path.encoded + queryPart) ?? base
        return Request(method, url: url, headers: headers, credentials: credentials)
    }
}
