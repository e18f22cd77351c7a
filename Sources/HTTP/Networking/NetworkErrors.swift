import Endpoints
import Essentials
import Failures
import Text

/// No usable answer came.
package struct TransportError: FailureConvertible, CustomStringConvertible {
    package enum Kind: Sendable {
        /// Another try may well succeed.
        case passing
        case unusable
        case notRecorded
    }

    package let kind: Kind
    package let description: String

    package init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description
    }

    package var failure: Failure { Failure(RequestProblem.noAnswer(server: nil, reason: description, wasWrite: false)) }

    package static func silence(after seconds: TimeInterval) -> TransportError {
        TransportError(
            .unusable, "timed out: the server was silent for \(seconds.plain) s (see --timeout)")
    }

    package static func bodyTooLarge(limit: Int) -> TransportError {
        let megabytes = (Double(limit) / Double(1 << 20)).plain
        return TransportError(.unusable, "the body is larger than the limit of \(megabytes) MB (see --max-body)")
    }
}

/// A rate limit that cannot be waited out.
package struct RateLimitError: Error {
    /// When it ends, if that is past the longest wait. `nil` when waiting did not help, or a write met it.
    package let end: Date?
    /// The API's last refusal, if it sent one.
    package let response: Response?
}
