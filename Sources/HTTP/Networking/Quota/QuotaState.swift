import Essentials
import ModuleKit

/// What has been spent of one set of limits, and what the API has said about them. It is valid only within the lock.
package struct QuotaState {
    /// Added to every span, since a request reaches the server a little after it is counted here.
    static let margin: TimeInterval = 0.05
    /// No word from a server blocks a module for longer than this.
    private static let longestBlock: TimeInterval = 86_400

    private let log: QuotaLog
    private let now: Date

    init(_ log: QuotaLog, at now: Date) {
        self.log = log
        self.now = now
        if let end = log.header.quietUntil, end <= now { log.header.quietUntil = nil }
        if let reset = log.header.allowance?.reset, reset <= now { log.header.allowance = nil }
    }

    package var allowance: Allowance? { log.header.allowance }
    package var quietUntil: Date? { log.header.quietUntil }

    /// How many requests a rate has left, and when its oldest one stops counting.
    package func standing(_ rate: Rate) -> (remaining: Int, freed: Date?) {
        let span = rate.span.rawValue + Self.margin
        let oldest = max(firstPosition(after: now.timeIntervalSince1970 - span), log.count - rate.count)
        return (
            rate.count - (log.count - oldest),
            oldest < log.count ? Date(timeIntervalSince1970: log[oldest] + span) : nil
        )
    }

    /// The API's own count replaces the declared rate that it reports on, which is the longest.
    package func rates(inForceFor pacing: Pacing) -> [Rate] {
        let longest = pacing.rates.max { $0.span.rawValue < $1.span.rawValue }
        return pacing.rates.filter { allowance == nil || pacing.isOverride || $0 != longest }
    }

    /// Counts a request and returns zero, or else returns the seconds until one may be sent.
    func takeTurn(_ pacing: Pacing) -> TimeInterval {
        log.header.memory = max(log.header.memory, pacing.rates.map(\.span.rawValue).max() ?? 0)
        let spentUntil = allowance.flatMap { $0.remaining > 0 ? nil : $0.reset }
        let ends = rates(inForceFor: pacing).map(fullUntil) + [quietUntil, spentUntil]
        if let end = ends.compactMap(\.self).max() { return max(end.timeIntervalSince(now), 0.001) }
        let requestsPerSweep = 256
        if (log.count + 1).isMultiple(of: requestsPerSweep) { forgetOldTimes() }
        if log.header.memory > 0 { log.append(now.timeIntervalSince1970) }
        log.header.allowance?.remaining -= 1
        return 0
    }

    func note(_ reported: Allowance) {
        guard reported.reset > now, reported.reset < now + Self.longestBlock else { return }
        log.header.allowance = Allowance(
            limit: reported.limit, remaining: max(reported.remaining, 0), reset: reported.reset)
    }

    func keepQuiet(for pause: TimeInterval) {
        log.header.quietUntil = max(quietUntil ?? now, now + min(pause, Self.longestBlock))
    }

    /// When a rate will have room again, if it has none now.
    private func fullUntil(_ rate: Rate) -> Date? {
        guard log.count >= rate.count else { return nil }
        // Times in the future were noted before the clock was set back.
        if log[log.count - 1] > now.timeIntervalSince1970 + 1 {
            log.keep(0..<firstPosition(after: now.timeIntervalSince1970 + 1))
            guard log.count >= rate.count else { return nil }
        }
        let end = Date(timeIntervalSince1970: log[log.count - rate.count] + rate.span.rawValue + Self.margin)
        return end > now ? end : nil
    }

    /// Only once half of them are old, so that each time is moved about once.
    private func forgetOldTimes() {
        let oldest = firstPosition(after: now.timeIntervalSince1970 - log.header.memory - Self.margin)
        if oldest > log.count / 2 { log.keep(oldest..<log.count) }
    }

    private func firstPosition(after time: TimeInterval) -> Int {
        var (low, high) = (0, log.count)
        while low < high {
            let middle = (low + high) / 2
            if log[middle] > time { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
