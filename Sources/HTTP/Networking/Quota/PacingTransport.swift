import Endpoints
import Essentials
import JSON
import ModuleKit
import Platform

/// Holds a request back until the limits allow it, and waits out a refusal that means "slow down".
struct PacingTransport: Transport {
    let next: any Transport
    let quotas: QuotaStore
    let policy: Policy
    let clock: any WallClock

    func send(_ request: Request) async throws -> Response {
        let account = QuotaStore.Account(request, bucket: policy.pacing.bucket, profile: policy.profile)
        var refusal: Response?
        while true {
            let round = try await takeTurn(on: account, lastRefusal: refusal)
            let response = try await next.send(request)
            let allowance = policy.pacing.pace.allowance(response)
            if let allowance { note(allowance, of: request) }
            let isThrottled = !request.method.isRead && response.isThrottledQuery
            guard response.status >= 400 || isThrottled,
                let pause = try pause(
                    after: response, isThrottled: isThrottled, allowance: allowance,
                    earlierRefusals: refusals(on: account, before: round))
            else {
                quotas.withThrottle(of: account) { $0.noteSuccess() }
                if let seconds = policy.pacing.pace.waitPath.flatMap({ try? response.json()[path: $0].double }),
                    seconds > 0
                {
                    quotas.update(account, at: clock.now) { $0.keepQuiet(for: min(seconds, 86_400)) }
                }
                if allowance == nil { avoidNextRefusal(after: response, on: account) }
                return response
            }
            quotas.update(account, at: clock.now) { $0.keepQuiet(for: pause) }
            let givesUp = quotas.withThrottle(of: account) { throttle in
                throttle.noteRefusal(inRound: round)
                defer { if throttle.isHopeless { throttle.giveUp() } }
                return throttle.isHopeless
            }
            guard request.isRead, !givesUp else { throw RateLimitError(end: nil, response: response) }
            refusal = response
        }
    }

    /// A turn is taken only when it has come, so a process that is interrupted while it waits wastes none.
    ///
    /// Returns the throttle's round.
    private func takeTurn(on account: QuotaStore.Account, lastRefusal: Response?) async throws -> Int {
        while true {
            let (gap, round) = quotas.withThrottle(of: account) { ($0.takeSlot(at: clock.now), $0.round) }
            guard gap == 0 else {
                try await clock.sleep(seconds: gap)
                continue
            }
            guard !policy.pacing.rates.isEmpty || quotas.knows(account) else { return round }
            let wait = quotas.update(account, at: clock.now) { $0.takeTurn(policy.pacing) }
            guard wait > 0 else { return round }
            guard wait - QuotaState.margin <= policy.longestWait else {
                throw RateLimitError(end: clock.now + wait, response: lastRefusal)
            }
            try await clock.countDown(seconds: wait, report: policy.report)
        }
    }

    /// If the round has moved on, a request that was sent in it has counted its refusal already.
    private func refusals(on account: QuotaStore.Account, before round: Int) -> Int {
        quotas.withThrottle(of: account) { round == $0.round ? $0.refusals : max($0.refusals - 1, 0) }
    }

    /// An answer may count against another bucket than its path suggests.
    private func note(_ allowance: Allowance, of request: Request) {
        let account = QuotaStore.Account(
            request, bucket: allowance.bucket ?? policy.pacing.bucket, profile: policy.profile)
        quotas.update(account, at: clock.now) { $0.note(allowance) }
    }

    /// A server that says that nothing is left would refuse the next request. A long wait is left to that refusal,
    /// since the limit may be for this path alone.
    private func avoidNextRefusal(after response: Response, on account: QuotaStore.Account) {
        guard response.isOutOfRequests, let wait = response.secondsToReset(now: clock.now), wait <= policy.longestWait
        else { return }
        quotas.update(account, at: clock.now) { $0.keepQuiet(for: wait) }
    }

    /// How long to keep quiet, if a failure means "slow down".
    private func pause(after response: Response, isThrottled: Bool, allowance: Allowance?, earlierRefusals: Int) throws
        -> TimeInterval?
    {
        if isThrottled || [403, 429].contains(response.status) {
            if let asked = response.retryAfter(now: clock.now) ?? response.secondsToRefill { return asked }
            if let allowance, allowance.remaining <= 0 { return max(allowance.reset.timeIntervalSince(clock.now), 1) }
            // With requests left, the reset is that of another limit than the one that was met.
            let isSpent = response.isOutOfRequests || (response.status == 429 && response.requestsLeft == nil)
            if isSpent, let wait = response.secondsToReset(now: clock.now) { return max(wait, 1) }
        }
        let backoff = pow(2, Double(earlierRefusals))
        if let declared = policy.pacing.pace.pause(response) { return declared * backoff }
        guard response.status == 429 || isThrottled else { return nil }
        guard !response.namesLongLimit else { throw RateLimitError(end: nil, response: response) }
        // With no hint, the likeliest cause is the shortest declared window, spent by a client that we cannot see.
        let shortestWindow = policy.pacing.rates.map(\.span.rawValue).min() ?? 0.5
        return min(shortestWindow, 60) * backoff
    }
}
