import Endpoints
import Essentials
import Platform

/// Puts the layers around a transport, in their order.
package struct Network: Sendable {
    package enum Source: Sendable {
        case live(@Sendable (TransferLimits) -> any Transport)
        case replay(Recording)
    }

    package let quotas: QuotaStore
    private let source: Source
    private let recorder: Recorder?
    private let cacheFolder: File
    private let jar: CookieJar = .init()
    private let clock: any WallClock

    package init(_ source: Source, recorder: Recorder? = nil, directories: Directories, clock: any WallClock) {
        self.source = source
        self.recorder = recorder
        self.clock = clock
        quotas = QuotaStore(folder: File(directories.state) / "pace")
        cacheFolder = File(directories.cache) / "http"
    }

    package var recording: Recording? {
        if case .replay(let recording) = source { recording } else { nil }
    }

    /// The bare wire, since no exchange with a provider of tokens is cached, recorded, traced or redirected. `nil` in a replay.
    package func wire(forProviderOf limits: TransferLimits) -> (any Transport)? {
        guard case .live(let wire) = source else { return nil }
        var own = limits
        own.connection.unixSocket = nil
        own.maximumBody = 1 << 20
        return wire(own)
    }

    /// From the outside in: record, redirect, cache, retry, pace, authorize (login, cookies, signature), trace, scrub, wire.
    ///
    /// Every hop of a redirect is cached and paced by itself, every retry is paced, an answer from the cache
    /// costs no quota, and nothing outside the scrubber sees a key that the server echoed.
    package func transport<Value>(for endpoint: Endpoint<Value>, policy: Policy) -> any Transport {
        var transport: any Transport
        switch source {
        case .replay(let recording):
            transport = ReplayingTransport(
                recording: recording, acceptsAnyOrigin: policy.replaysAnyOrigin, report: policy.report)
            if policy.traces { transport = TracingTransport(next: transport, report: policy.report) }
        case .live(let wire):
            let cookies: @Sendable (URL) -> String? = { [jar, clock] in
                jar.header(for: $0, account: policy.account, now: clock.now)
            }
            transport = CookieTakingTransport(next: wire(policy.limits)) { [jar, clock] in
                jar.take(from: $0, at: $1, account: policy.account, now: clock.now)
            }
            transport = ScrubbingTransport(next: transport, report: policy.report)
            if policy.traces { transport = TracingTransport(next: transport, report: policy.report) }
            transport = CookieSendingTransport(
                next: SignatureTransport(next: transport, clock: clock), cookies: cookies)
            transport = policy.signIn?(transport) ?? transport
            transport = PacingTransport(next: transport, quotas: quotas, policy: policy, clock: clock)
            transport = RetryingTransport(next: transport, policy: policy, clock: clock)
            transport = CachingTransport(
                next: transport, store: CacheStore(folder: cacheFolder, scope: policy.scope), policy: policy,
                clock: clock, isPrivate: { $0.credentials.isEmpty && cookies($0.url) != nil }
            ) {
                (try? endpoint.parse($0)) != nil
            }
        }
        transport = RedirectingTransport(next: transport)
        return recorder.map { RecordingTransport(next: transport, recorder: $0, policy: policy, clock: clock) }
            ?? transport
    }
}
