import Essentials
import Text

/// An HTTP response with its whole body.
public struct Response: Hashable, Sendable {
    /// The status code.
    public var status: Int
    /// The header fields.
    public var headers: Headers
    /// The body, after any decompression.
    public var body: Data
    /// The address that answered, after redirects, where the transport knows it.
    public var url: URL?

    /// Set in the place of ``body``, if the request's delivery asked for it.
    package var stream: BodyStream?
    /// Whether a key was taken out of the body, which may have been honest data.
    package var wasScrubbed: Bool = false
    /// How long the request took.
    package var seconds: Double = 0
    /// Whether the body is only the start of a stream, as a recording keeps one that was left early.
    package var isPartial: Bool = false

    /// Makes a response.
    public init(status: Int = 200, headers: Headers = [:], body: Data = Data(), url: URL? = nil) {
        self.status = status
        self.headers = headers
        self.body = body
        self.url = url
    }

    /// Whether the status is in the 200s.
    public var isSuccess: Bool { (200..<300).contains(status) }

    /// `Content-Type` in lower case, without its parameters.
    package var mediaType: String? {
        headers["Content-Type"].map {
            String(Substring($0.utf8.prefix { $0 != UInt8(ascii: ";") })).trimmed.lowercased()
        }
    }

    /// The `charset` that `Content-Type` declares, in lower case.
    public var charset: String? {
        guard let type = headers["Content-Type"], type.utf8.contains(UInt8(ascii: ";")) else { return nil }
        return HeaderList(type).elements.first?.parameters["charset"]?.lowercased()
    }

    /// The target of the first `Link` with this relation, such as `next`, resolved against ``url`` (RFC 8288).
    public func link(_ relation: String) -> URL? {
        linkElement(relation).flatMap { URL(reference: $0.value, relativeTo: url) }
    }

    /// A link with an `anchor` is about another resource, and does not count.
    package func linkElement(_ relation: String) -> HeaderList.Element? {
        guard let field = headers["Link"] else { return nil }
        return HeaderList(field).elements.first { element in
            let relations = element.parameters["rel"]?.lowercased().split(separator: " ") ?? []
            return relations.contains(relation.lowercased()[...]) && element.parameters["anchor"]?.isEmpty != false
        }
    }
}
