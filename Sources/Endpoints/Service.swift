import Foundation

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

    /// A request for a path below the base, such as `"/users/\(login)/repos"`.
    public func request(_ method: Request.Method = .get, _ path: URLPath, query: Query = [:]) -> Request {
        var root = base.withoutQuery
        while root.hasSuffix("/") { root.removeLast() }
        // The slash keeps a path from running on into the host.
        let separator = path.encoded.isEmpty || path.encoded.hasPrefix("/") ? "" : "/"
        let items = (base.queryItems + query).encoded
        let url = URL(string: String(root) + separator + path.encoded + (items.isEmpty ? "" : "?" + items)) ?? base
        return Request(method, url: url, headers: headers, credentials: credentials)
    }
}

/// A URL's path, written as a string literal. Each interpolated value is encoded, and so stays in its segment.
public struct URLPath: Hashable, Sendable, ExpressibleByStringInterpolation {
    /// Collects the parts of a literal.
    public struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var encoded: String = ""

        /// Starts an empty path.
        public init(literalCapacity: Int, interpolationCount: Int) {}

        /// Adds text as it stands.
        public mutating func appendLiteral(_ literal: String) { encoded += literal }

        /// Adds a value, encoded as one segment.
        public mutating func appendInterpolation(_ value: some CustomStringConvertible) {
            encoded += value.description.pathSegment
        }
    }

    /// The path as it stands in the URL.
    public let encoded: String

    /// Takes a path that is encoded already.
    public init(stringLiteral encoded: String) { self.encoded = encoded }

    /// Takes the parts of a literal.
    public init(stringInterpolation: StringInterpolation) { encoded = stringInterpolation.encoded }
}
