import Foundation
import ModuleKit

/// How one request is to be treated, from the user's options and its module's declaration.
package struct Policy: Sendable {
    package var limits: TransferLimits = TransferLimits()
    package var longestWait: TimeInterval = 90
    package var usesCache: Bool = true
    package var cacheLifetime: TimeInterval = 0
    package var pacing: Pacing = Pacing()
    package var traces: Bool = false
    /// Whether a recording made at another address may answer, as it may for a module whose base was replaced.
    package var replaysAnyOrigin: Bool = false
    package var report: @Sendable (NetworkEvent) -> Void = { _ in }

    package init() {}
}

package struct TransferLimits: Sendable {
    /// The seconds that a server may stay silent.
    package var timeout: TimeInterval = 30
    /// In bytes, after decompression.
    package var maximumBody: Int = 256 << 20

    package init() {}
}

/// The limits that one request counts against.
package struct Pacing: Sendable {
    package var bucket: String = "all"
    package var rates: [Rate] = []
    /// Whether the rates are the user's own, which hold whatever the API says is left.
    package var isOverride: Bool = false
    package var pace: Pace = Pace()

    package init() {}

    /// The seconds that the rates alone will make this many requests take.
    package func leastTime(for requests: Int) -> TimeInterval {
        rates.map { Double(max(requests, 0) / $0.count) * $0.span.rawValue }.max() ?? 0
    }
}

/// What the layers have to tell the user.
package enum NetworkEvent: Sendable {
    /// Sent about once a second while a rate limit is waited out, and with zero at the end.
    case waiting(secondsLeft: TimeInterval, isFirst: Bool)
    case fromCache(age: TimeInterval, wasRevalidated: Bool)
    case trace(String)
}

/// No usable answer came.
package struct TransportError: Error, CustomStringConvertible {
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

    package static func silence(after seconds: TimeInterval) -> TransportError {
        TransportError(
            .unusable, "timed out: the server was silent for \(String(format: "%g", seconds)) s (see --timeout)")
    }

    package static func bodyTooLarge(limit: Int) -> TransportError {
        let megabytes = String(format: "%g", Double(limit) / Double(1 << 20))
        return TransportError(.unusable, "the body is larger than the limit of \(megabytes) MB (see --max-body)")
    }
}

/// A rate limit that cannot be waited out.
package struct RateLimitError: Error {
    /// When it ends, if that is past the longest wait. `nil` when waiting did not help, or a write met it.
    package let end: Date?
    /// The API's own words, if it refused a request.
    package let message: String?
}
