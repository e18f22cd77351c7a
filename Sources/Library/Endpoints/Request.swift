import Essentials

/// An HTTP request, as an inert value.
public struct Request: Hashable, Sendable {
    /// An HTTP method.
    public struct Method: Hashable, Sendable, CustomStringConvertible {
        /// The method's name in capitals.
        public let description: String

        /// Makes a method from its name, in any letter case.
        public init(_ name: String) { description = name.uppercased() }

        /// GET.
        public static let get: Method = .init("GET")
        /// HEAD.
        public static let head: Method = .init("HEAD")
        /// POST.
        public static let post: Method = .init("POST")
        /// PUT.
        public static let put: Method = .init("PUT")
        /// PATCH.
        public static let patch: Method = .init("PATCH")
        /// DELETE.
        public static let delete: Method = .init("DELETE")

        /// Whether the request only reads, so that sending it again does no harm.
        public var isRead: Bool { self == .get || self == .head }
    }

    /// The method.
    public var method: Method
    /// The address, without the keys in ``credentials``.
    public var url: URL
    /// The header fields, without the keys in ``credentials``.
    public var headers: Headers
    /// The bytes to send, if any.
    public var body: Data?
    /// The keys, held apart so that a request can be printed or stored. See ``authorized()``.
    public var credentials: [Credential]

    /// Whether a write that gets a 301 or a 302 goes on as a GET, as with curl.
    package var followsRedirectsAsGet: Bool = false
    /// Whether the request only reads though its method does not say so, as a search or a GraphQL query by POST does.
    package var isDeclaredSafe: Bool = false

    /// The parts of a multipart body with files in it, which take the place of ``body``.
    package var parts: [Part] = []
    package var delivery: Delivery = .whole
    /// The other origin that it was moved to, if its keys had to stay behind.
    package var originWithoutKeys: String?

    /// Whether it changes nothing, so that it may be sent again, and without asking.
    package var isRead: Bool { isDeclaredSafe || method.isRead }

    /// Makes a request, adding `query` to any query that `url` has.
    public init(
        _ method: Method = .get, url: URL, query: Query = [:], headers: Headers = [:], body: Data? = nil,
        credentials: [Credential] = []
    ) {
        self.method = method
        self.url = url.adding(query)
        self.headers = headers
        self.body = body
        self.credentials = credentials
    }

    /// The request as it goes on the wire, with each key written into its place. Meant for transports.
    public func authorized() -> Request {
        var result = self
        result.url = url.adding(keysInQuery)
        result.headers = authorizedHeaders
        result.credentials = []
        return result
    }

    /// The address of ``authorized()``, without the cost of making a `URL` of it.
    package var authorizedAddress: String { url.text(adding: keysInQuery.encoded) }

    /// The headers of ``authorized()``.
    package var authorizedHeaders: Headers { credentials.reduce(into: headers) { $1.write(into: &$0) } }

    private var keysInQuery: Query { Query(credentials.compactMap(\.queryItem)) }

    /// The same request at an address that a server named. Its keys stay behind if the origin changes.
    public func moved(to destination: URL) -> Request {
        var result = self
        result.url = destination
        guard destination.origin == url.origin else {
            if !credentials.isEmpty { result.originWithoutKeys = destination.origin }
            result.credentials = []
            for name in ["Authorization", "Cookie", "Host"] { result.headers[name] = nil }
            return result
        }
        // A server may repeat the key in its link; the credential will put it there again.
        result.url = destination.removingQueryItems { name in credentials.contains { $0.place == .query(name) } }
        return result
    }
}
