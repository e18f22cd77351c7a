import Essentials

/// A key and its place in a request.
public struct Credential: Hashable, Sendable {
    /// Where a key is written.
    public struct Place: Hashable, Sendable {
        package enum Kind: Hashable, Sendable {
            case query(name: String)
            case header(name: String, prefix: String)
            case basic(user: String?)
            /// AWS Signature 4, which a layer of the shell puts in its place.
            case signature(service: String, region: String)
        }

        package let kind: Kind

        package var signature: (service: String, region: String)? {
            if case .signature(let service, let region) = kind { (service, region) } else { nil }
        }

        package static func signature(service: String, region: String) -> Place {
            Place(kind: .signature(service: service, region: region))
        }

        /// In the query, under this name.
        public static func query(_ name: String) -> Place { Place(kind: .query(name: name)) }

        /// In this header, after any prefix.
        public static func header(_ name: String, prefix: String = "") -> Place {
            Place(kind: .header(name: name, prefix: prefix))
        }

        /// In `Authorization: Bearer …`.
        public static let bearer: Place = .header("Authorization", prefix: "Bearer ")

        /// As the password of Basic authentication. With no user, the key is `user:password` or a user alone.
        public static func basic(user: String? = nil) -> Place { Place(kind: .basic(user: user)) }
    }

    /// The key.
    public var secret: Secret
    /// Where it goes.
    public var place: Place
    /// Whether it was typed under a name that merely ends in `key`, and so may be no key at all.
    package var mayBeFilter: Bool = false

    /// Pairs a key with its place.
    public init(_ secret: Secret, in place: Place) {
        self.secret = secret
        self.place = place
    }

    /// What follows `Basic ` in the header, if that is the place (RFC 7617).
    package var basicToken: String? {
        guard case .basic(let user) = place.kind else { return nil }
        let pair = user.map { "\($0):\(secret.value)" } ?? secret.value + (secret.value.contains(":") ? "" : ":")
        return Data(pair.utf8).base64EncodedString()
    }

    /// The prefix of its header, unless the key starts with it already.
    package var missingPrefix: String {
        guard case .header(_, let prefix) = place.kind else { return "" }
        return prefix.hasSuffix(" ") && secret.value.lowercased().hasPrefix(prefix.lowercased()) ? "" : prefix
    }

    /// The key, if its place is the query.
    var queryItem: URLQueryItem? {
        if case .query(let name) = place.kind { URLQueryItem(name: name, value: secret.value) } else { nil }
    }

    /// Adds the key, if its place is a header.
    func write(into headers: inout Headers) {
        switch place.kind {
        case .query: break
        case .header(let name, _): headers.fields.append(.init(name: name, value: missingPrefix + secret.value))
        case .signature: break
        case .basic: headers["Authorization"] = basicToken.map { "Basic " + $0 }
        }
    }
}
