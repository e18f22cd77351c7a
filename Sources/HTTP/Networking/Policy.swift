import Essentials

/// How one request is to be treated, from the user's options and its module's declaration.
package struct Policy: Sendable {
    package var limits: TransferLimits = .init()
    package var longestWait: TimeInterval = 90
    package var usesCache: Bool = true
    package var cacheLifetime: TimeInterval = 0
    package var pacing: Pacing = .init()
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
