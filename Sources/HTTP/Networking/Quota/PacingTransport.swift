import Endpoints
import Essentials
import ModuleKit
import Platform

/// Holds a request back until the limits allow it, and waits out a refusal that means "slow down".
struct PacingTransport: Transport {
    /// How often a read is sent before a rate limit is given up on.
    static let tries: Int = 4

    let next: any Transport
    let quotas: QuotaStore
    let policy: Policy
    let clock: any WallClock

    func send(_ request: Request) async throws -> Response {
        let account = QuotaStore.Account(request, bucket: policy.pacing.bucket)
        var refusals = 0
        var refusal: Response?
        while true {
            try await takeTurn(on: account, lastRefusal: refusal)
            let response = try await next.send(request)
            let now = clock.now
            let allowance = policy.pacing.pace.allowance(response)
            let pause = pause(after: response, allowance: allowance, earlierRefusals: refusals)
            if pause != nil || allowance != nil {
                quotas.update(account) { $0.note(allowance, pause: pause, at: now) }
            }
            guard pause != nil else { return response }
            refusals += 1
            refusal = response
            guard request.isRead, refusals < Self.tries else { throw RateLimitError(end: nil, response: response) }
        }
    }

    /// A turn is taken only when it has come, so a process that is interrupted while it waits wastes none.
    private func takeTurn(on account: QuotaStore.Account, lastRefusal: Response?) async throws {
        guard !policy.pacing.rates.isEmpty || quotas.knows(account) else { return }
        while case let wait = quotas.update(account, { $0.takeTurn(policy.pacing, at: clock.now) }), wait > 0 {
            guard wait - QuotaState.margin <= policy.longestWait else {
                throw RateLimitError(end: clock.now + wait, response: lastRefusal)
            }
            try await clock.countDown(seconds: wait, report: policy.report)
        }
    }

    /// How long to keep quiet, if the response means "slow down".
    private func pause(after response: Response, allowance: Allowance?, earlierRefusals: Int) -> TimeInterval? {
        guard response.status >= 400 else { return nil }
        if [403, 429].contains(response.status) {
            if let asked = response.retryAfter(now: clock.now) { return asked }
            if let allowance, allowance.remaining <= 0 { return max(allowance.reset.timeIntervalSince(clock.now), 1) }
        }
        let backoff = pow(2, Double(earlierRefusals))
        if let declared = policy.pacing.pace.pause(response) { return declared * backoff }
        guard response.status == 429 else { return nil }
        // With no hint, the likeliest cause is the shortest declared window, spent by a client that we cannot see.
        return min(policy.pacing.rates.map(\.span.rawValue).min() ?? 0.5, 60) * backoff
    }
}
