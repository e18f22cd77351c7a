import Endpoints
import Essentials
import ModuleKit

/// What any server may say of its rate limit, in the IETF's drafts and in the older `X-` headers.
extension Response {
    private static let prefixes: [String] = ["RateLimit-", "X-RateLimit-", "X-Rate-Limit-"]

    var requestsLeft: Double? { limitField("Remaining", short: "r").flatMap { Double($0) } }

    var isOutOfRequests: Bool { requestsLeft.map { $0 <= 0 } == true }

    /// A reset may be a number of seconds, a date, or a time since 1970 in seconds or milliseconds.
    func secondsToReset(now: Date) -> TimeInterval? {
        guard let field = limitField("Reset", short: "t") else { return nil }
        // A moment is measured against the server's own clock, which may differ from ours.
        let serverNow = (date("Date") ?? now).timeIntervalSince1970
        guard let number = Double(field) else {
            return Date(timestamp: field, zone: .utc).map { max($0.timeIntervalSince1970 - serverNow, 0) }
        }
        guard number.isFinite else { return nil }
        // A billion seconds is over 30 years, so a larger figure is a moment.
        let isDelay = number < 1e9
        let isInMilliseconds = number >= 1e12
        let seconds = isDelay ? number : (isInMilliseconds ? number / 1000 : number) - serverNow
        return min(max(seconds, 0), 1e9)
    }

    /// The value of `RateLimit-NAME` or its like, or of `NAME` or its short form within `RateLimit`.
    private func limitField(_ name: String, short: String) -> String? {
        if let own = Self.prefixes.lazy.compactMap({ headers[$0 + name] }).first { return own }
        guard let field = headers["RateLimit"] else { return nil }
        // Of several policies, the one with the least left is the one that binds.
        let policies = HeaderList(field).elements.map(\.parameters).filter { $0[short] != nil }
        let binding = policies.min { $0["r"].flatMap { Int($0) } ?? .max < $1["r"].flatMap { Int($0) } ?? .max }
        return binding?[short]
            ?? HeaderList(";" + field.replacing(",", with: ";")).elements.first?.parameters[name.lowercased()]
    }
}
