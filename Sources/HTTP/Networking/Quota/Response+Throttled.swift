import Endpoints
import Essentials
import JSON
import ModuleKit

/// Rate limits that only a body tells of.
extension Response {
    private static let throttleCodes: Set<String?> = ["RATE_LIMITED", "RATE_LIMIT", "RATELIMITED", "THROTTLED"]
    private static let longSpans: [String] = ["daily", "hourly", "monthly", "per day", "per month", "tomorrow"]

    /// A refusal is short, so a long answer is not parsed here.
    private var shortBody: JSON { body.count < 1 << 14 ? (try? json()) ?? .null : .null }

    /// Whether it is GraphQL's way to say "slow down", which may have any status.
    var isThrottledQuery: Bool {
        let answer = shortBody
        return answer["data"].members.allSatisfy { $0.value.kind == .null }
            && answer["errors"].elements.contains { error in
                Self.throttleCodes.contains(error["type"].text ?? error["extensions"]["code"].text)
                    || error["message"].text?.lowercased().contains("rate limit") == true
            }
    }

    /// The seconds until a bucket of points has enough for the query, as Shopify reports it.
    var secondsToRefill: TimeInterval? {
        let cost = shortBody["extensions"]["cost"]
        let bucket = cost["throttleStatus"]
        guard let wanted = cost["requestedQueryCost"].double, let held = bucket["currentlyAvailable"].double,
            let rate = bucket["restoreRate"].double, rate > 0
        else { return nil }
        return min(max((wanted - held) / rate, 0.1), 1e9)
    }

    /// Whether its words name a limit that waiting a minute will not lift.
    var namesLongLimit: Bool {
        shortBody.errorMessage.map { Self.longSpans.contains(where: $0.lowercased().contains) } == true
    }
}
