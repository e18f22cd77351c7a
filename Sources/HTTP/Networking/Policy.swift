import Endpoints
import Essentials
import ModuleKit

/// How one request is to be treated, from the user's options and its module's declaration.
package struct Policy: Sendable {
    package enum CacheUse: Sendable {
        case usual
        /// The server is asked, and what was kept is dropped, so that no later run can go back to it.
        case refused
    }

    package var limits: TransferLimits = .init()
    package var longestWait: TimeInterval = 90
    package var cacheUse: CacheUse = .usual
    package var cacheLifetime: TimeInterval = 0
    package var pacing: Pacing = .init()
    /// Keeps the cache and the quotas of a profile apart from those of any other.
    package var profile: String?
    /// Whose cookies are sent. Requests to any address share one.
    package var account: String = ""
    /// Puts a token in the place of the account that the request names.
    package var signIn: (@Sendable (any Transport) -> any Transport)?
    package var traces: Bool = false
    /// Whether a recording made at another address may answer, as it may for a module whose base was replaced.
    package var replaysAnyOrigin: Bool = false
    package var report: @Sendable (NetworkEvent) -> Void = { _ in }

    package init() {}

    /// What else, beside its address and keys, decides whose answer a request gets.
    var scope: String? {
        [profile, limits.connection.unixSocket, limits.connection.clientCertificate].joinedIfAny("\n")
    }
}

/// What the wire needs to know.
package struct TransferLimits: Sendable {
    /// The seconds that a server may stay silent.
    package var timeout: TimeInterval = 30
    /// Whether that also holds between the events of a live stream, which may be far apart.
    package var timesOutLiveStreams: Bool = false
    /// In bytes, after decompression.
    package var maximumBody: Int = 256 << 20
    package var connection: ConnectionOptions = .init()
    /// Is told how many bytes of an upload have gone, and of how many.
    package var onUpload: (@Sendable (_ sent: Int, _ total: Int) -> Void)?

    package init() {}
}
