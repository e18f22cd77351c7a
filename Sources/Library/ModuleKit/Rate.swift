import Endpoints
import Essentials

/// At most so many requests in any span of this length.
public struct Rate: Hashable, Sendable, CustomStringConvertible {
    /// The spans that a rate can have, in seconds.
    public enum Span: TimeInterval, CaseIterable, Sendable {
        case second = 1
        case threeSeconds = 3
        case minute = 60
        case hour = 3600
        case day = 86_400

        /// The usual spelling comes first.
        fileprivate var names: [String] {
            switch self {
            case .second: ["s", "sec", "second"]
            case .threeSeconds: ["3s"]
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

    /// Reads `5/s`, `1/3s`, `10/min`, `60/hour` or `500/day`.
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
