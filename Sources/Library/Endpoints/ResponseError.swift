/// A response that did not give the endpoint's value.
public struct ResponseError: Error, CustomStringConvertible {
    /// Whose fault it was.
    public enum Kind: Sendable {
        /// The API turned the request down: a 4xx, or such an error inside a 200.
        case refused
        /// The API broke: a 5xx, or such an error inside a 200.
        case failed
        /// The answer is not what the endpoint reads.
        case unreadable
    }

    /// The response, with its status and body.
    public let response: Response
    /// Whose fault it was.
    public let kind: Kind
    /// The reason in words, where the API or the endpoint gave one.
    public let message: String?
    /// What the parser threw, if it did.
    public let cause: (any Error)?

    /// Makes an error. Without a `kind`, the status decides it.
    public init(_ response: Response, kind: Kind? = nil, message: String? = nil, cause: (any Error)? = nil) {
        self.response = response
        self.kind = kind ?? (response.status >= 500 ? .failed : response.status >= 400 ? .refused : .unreadable)
        self.message = message
        self.cause = cause
    }

    /// The status and the reason.
    public var description: String {
        "HTTP \(response.status)" + ((message ?? cause.map { "\($0)" }).map { ": " + $0 } ?? "")
    }
}
