import Endpoints
import Essentials
import JSON
import ModuleKit

extension GitHub {
    static let pace: Pace = .init(
        [
            Pace.Bucket(
                "core", rates: [Rate(60, per: .hour)], withKey: [Rate(5000, per: .hour), Rate(900, per: .minute)]),
            Pace.Bucket(
                "search", pathPrefix: "/search/", rates: [Rate(10, per: .minute)], withKey: [Rate(30, per: .minute)]),
            Pace.Bucket("code_search", pathPrefix: "/search/code", rates: [Rate(10, per: .minute)]),
            Pace.Bucket("graphql", pathPrefix: "/graphql", rates: [Rate(5000, per: .hour)]),
            // Asking for the limits costs nothing.
            Pace.Bucket("rate_limit", pathPrefix: "/rate_limit", rates: []),
        ],
        jobs: 4,
        advice: "A token raises the limit from 60 requests an hour to 5,000, and searches from 10 a minute to 30.",
        allowance: primaryLimit, pause: secondaryLimit)

    /// An Enterprise Server may send none of these headers.
    @Sendable private static func primaryLimit(_ response: Response) -> Allowance? {
        func number(_ name: String) -> Int? { response.headers["X-RateLimit-" + name].flatMap { Int($0) } }
        guard let remaining = number("Remaining"), let reset = number("Reset") else { return nil }
        // The reset is by GitHub's clock, which may differ from ours.
        let skew = JSON(response.headers["Date"]).date.map { Date().timeIntervalSince($0) } ?? 0
        var allowance = Allowance(
            limit: number("Limit"), remaining: remaining, reset: Date(timeIntervalSince1970: Double(reset) + skew))
        allowance.bucket = response.headers["X-RateLimit-Resource"]
        return allowance
    }

    /// Only its message tells a secondary limit from an ordinary 403.
    @Sendable private static func secondaryLimit(_ response: Response) -> TimeInterval? {
        guard [403, 429].contains(response.status), let message = try? response.json()["message"].text?.lowercased()
        else { return nil }
        return message.contains("rate limit") || message.contains("abuse detection") ? 60 : nil
    }
}
