import Endpoints
import Foundation

/// How fast an API may be asked, and how it says "slow down".
public struct Pace: Sendable {
    /// The limits that a request counts against. Requests with the same name share them.
    public struct Bucket: Sendable {
        /// The name that `quota` shows.
        public let name: String
        /// The start of the routes that it covers. The longest match wins.
        public let pathPrefix: String
        /// The limits without a key.
        public let rates: [Rate]
        /// The limits with a key.
        public let ratesWithKey: [Rate]

        /// Declares a bucket.
        public init(_ name: String = "all", pathPrefix: String = "", rates: [Rate], withKey: [Rate]? = nil) {
            self.name = name
            self.pathPrefix = pathPrefix
            self.rates = rates
            ratesWithKey = withKey ?? rates
        }
    }

    /// The declared limits. Once the API reports an ``Allowance``, that takes their place.
    public let buckets: [Bucket]
    /// The most requests that `each` has in flight, unless the user says otherwise.
    public let jobs: Int?
    /// A sentence on the way to a higher limit.
    public let advice: String?
    /// Reads the API's own count from a response.
    public let allowance: @Sendable (Response) -> Allowance?
    /// For a refusal that means "slow down" but has no `Retry-After`, the seconds to wait at least.
    public let pause: @Sendable (Response) -> TimeInterval?

    /// Declares the pace. A 429 and `Retry-After` are honoured with no declaration.
    public init(
        _ buckets: [Bucket] = [], jobs: Int? = nil, advice: String? = nil,
        allowance: @escaping @Sendable (Response) -> Allowance? = { _ in nil },
        pause: @escaping @Sendable (Response) -> TimeInterval? = { _ in nil }
    ) {
        self.buckets = buckets
        self.jobs = jobs
        self.advice = advice
        self.allowance = allowance
        self.pause = pause
    }
}

/// At most so many requests in any span of this length.
public struct Rate: Hashable, Sendable, CustomStringConvertible {
    /// The spans that a rate can have, in seconds.
    public enum Span: TimeInterval, CaseIterable, Sendable {
        case second = 1
        case minute = 60
        case hour = 3600
        case day = 86_400

        /// The usual spelling comes first.
        fileprivate var names: [String] {
            switch self {
            case .second: ["s", "sec", "second"]
            case .minute: ["min", "m", "minute"]
            case .hour: ["hour", "h", "hr"]
            case .day: ["day", "d"]
            }
        }
    }

    /// The number of requests, at least 1.
    public let count: Int
    /// The span.
    public let span: Span

    /// Makes a rate.
    public init(_ count: Int, per span: Span) {
        self.count = max(count, 1)
        self.span = span
    }

    /// Reads `5/s`, `10/min`, `60/hour` or `500/day`.
    public init?(_ text: String) {
        let parts = text.lowercased().filter { !$0.isWhitespace }.split(separator: "/").map(String.init)
        guard parts.count == 2, let count = Int(parts[0]), count > 0,
            let span = Span.allCases.first(where: { $0.names.contains(parts[1]) })
        else { return nil }
        self.init(count, per: span)
    }

    /// The rate as `10/min`.
    public var description: String { "\(count)/\(span.names[0])" }
}

/// What an API says is left of its current window.
public struct Allowance: Hashable, Sendable, Codable {
    /// The size of the window, if the API says.
    public let limit: Int?
    /// The requests that are left.
    public var remaining: Int
    /// When the window ends.
    public let reset: Date

    /// Makes an allowance.
    public init(limit: Int?, remaining: Int, reset: Date) {
        self.limit = limit
        self.remaining = remaining
        self.reset = reset
    }
}
