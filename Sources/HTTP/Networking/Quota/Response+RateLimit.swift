import Endpoints
import Essentials
import ModuleKit

/// One figure of a rate limit. It has a header of its own, or stands within `RateLimit` under either of its names.
private struct LimitField {
    let name: String
    let short: String
    let headerNames: [String]

    init(name: String, short: String) {
        self.name = name
        self.short = short
        headerNames = ["RateLimit-", "X-RateLimit-", "X-Rate-Limit-"].map { $0 + name }
    }
}

/// What any server may say of its rate limit, in the IETF's drafts and in the older `X-` headers.
extension Response {
    private static let remaining: LimitField = .init(name: "remaining", short: "r")
    private static let reset: LimitField = .init(name: "reset", short: "t")

    var requestsLeft: Double? { value(of: Self.remaining).flatMap { Double($0) } }

    var isOutOfRequests: Bool { requestsLeft.map { $0 <= 0 } == true }

    /// A reset may be a number of seconds, a date, or a time since 1970 in seconds or milliseconds.
    func secondsToReset(now: Date) -> TimeInterval? {
        guard let field = value(of: Self.reset) else { return nil }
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

    private func value(of figure: LimitField) -> String? {
        for name in figure.headerNames { if let own = headers[name] { return own } }
        guard let field = headers["RateLimit"] else { return nil }
        // Of several policies, the one with the least left is the one that binds.
        let policies = HeaderList(field).elements.map(\.parameters).filter { $0[figure.short] != nil }
        let binding = policies.min { $0["r"].flatMap { Int($0) } ?? .max < $1["r"].flatMap { Int($0) } ?? .max }
        return binding?[figure.short]
            ?? HeaderList(";" + field.replacing(",", with: ";")).elements.first?.parameters[figure.name]
    }
}
