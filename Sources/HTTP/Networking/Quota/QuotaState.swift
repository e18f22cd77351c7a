import Essentials
import ModuleKit

/// What has been spent of one set of limits, and what the API has said about them.
package struct QuotaState: Codable, Equatable, Sendable {
    static let currentVersion: Int = 1
    /// Added to every span, since a request reaches the server a little after it is counted here.
    static let margin: TimeInterval = 0.05
    /// No word from a server blocks a module for longer than this.
    private static let longestBlock: TimeInterval = 86_400

    private(set) var version: Int = currentVersion
    /// When requests were sent, oldest first, in seconds since 1970.
    private var sent: [TimeInterval] = []
    /// The longest span that any process has counted over, so that none forgets what another needs.
    private var memory: TimeInterval = 0
    package private(set) var allowance: Allowance?
    package private(set) var quietUntil: Date?

    /// How many requests a rate has left, and when its oldest one stops counting.
    package func standing(_ rate: Rate, at now: Date) -> (remaining: Int, freed: Date?) {
        let span = rate.span.rawValue + Self.margin
        let counted = sent.suffix(rate.count).drop { $0 + span <= now.timeIntervalSince1970 }
        return (rate.count - counted.count, counted.first.map { Date(timeIntervalSince1970: $0 + span) })
    }

    /// The API's own count replaces the declared rate that it reports on, which is the longest.
    package func rates(inForceFor pacing: Pacing) -> [Rate] {
        let longest = pacing.rates.max { $0.span.rawValue < $1.span.rawValue }
        return pacing.rates.filter { allowance == nil || pacing.isOverride || $0 != longest }
    }

    /// Counts a request and returns zero, or else returns the seconds until one may be sent.
    mutating func takeTurn(_ pacing: Pacing, at now: Date) -> TimeInterval {
        memory = max(memory, pacing.rates.map(\.span.rawValue).max() ?? 0)
        forget(at: now)
        let full = rates(inForceFor: pacing).map { standing($0, at: now) }.filter { $0.remaining == 0 }
        let ends = full.map(\.freed) + [quietUntil, allowance.flatMap { $0.remaining > 0 ? nil : $0.reset }]
        if let end = ends.compactMap(\.self).max() { return max(end.timeIntervalSince(now), 0.001) }
        sent.append(now.timeIntervalSince1970)
        allowance?.remaining -= 1
        return 0
    }

    mutating func note(_ reported: Allowance?, pause: TimeInterval?, at now: Date) {
        if let reported, reported.reset > now, reported.reset < now + Self.longestBlock { allowance = reported }
        if let pause { quietUntil = max(quietUntil ?? now, now + min(pause, Self.longestBlock)) }
    }

    mutating func forget(at now: Date) {
        if let end = quietUntil, end <= now { quietUntil = nil }
        if let reset = allowance?.reset, reset <= now { allowance = nil }
        // Times in the future were noted before the clock was set back.
        let kept = now.timeIntervalSince1970 - memory - Self.margin...now.timeIntervalSince1970 + 1
        sent.removeAll { !kept.contains($0) }
    }
}
