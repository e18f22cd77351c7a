import Endpoints
import Essentials
import JSON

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
    /// Where a successful answer may have the seconds to wait before the next request.
    package var waitPath: JSONPath?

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

/// What an API says is left of its current window.
public struct Allowance: Hashable, Sendable, Codable {
    /// The size of the window, if the API says.
    public let limit: Int?
    /// The requests that are left.
    public var remaining: Int
    /// When the window ends.
    public let reset: Date

    /// The name of the ``Pace/Bucket`` that it is about, where the API says. Otherwise it is the request's own.
    public var bucket: String?

    /// Makes an allowance.
    public init(limit: Int?, remaining: Int, reset: Date) {
        self.limit = limit
        self.remaining = remaining
        self.reset = reset
    }
}
