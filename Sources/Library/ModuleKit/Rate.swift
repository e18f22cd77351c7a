import Essentials

/// At most so many requests in any span of this length.
public struct Rate: Hashable, Sendable, CustomStringConvertible {
    /// How long a span is.
    public struct Span: Hashable, Sendable {
        /// One second.
        public static let second: Span = .seconds(1)
        /// One minute.
        public static let minute: Span = .seconds(60)
        /// One hour.
        public static let hour: Span = .seconds(3600)
        /// One day, which is the longest span.
        public static let day: Span = .seconds(86_400)

        /// The usual spelling comes first.
        fileprivate static let names: [Span: [String]] = [
            .second: ["s", "sec", "second"], .minute: ["min", "m", "minute"], .hour: ["hour", "h", "hr"],
            .day: ["day", "d"],
        ]

        /// Its length in seconds.
        public let rawValue: TimeInterval

        /// So many seconds, from one to a day's.
        public static func seconds(_ count: Int) -> Span { Span(rawValue: TimeInterval(min(max(count, 1), 86_400))) }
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

    /// Reads `5/s`, `10/min`, `60/hour` or `500/day`, or with several of a unit, `1/3s` or `900/15min`.
    public init?(_ text: String) {
        let parts = text.lowercased().filter { !$0.isWhitespace }.split(separator: "/")
        guard parts.count == 2, let count = Int(parts[0]), count > 0 else { return nil }
        let (digits, name) = (parts[1].prefix(while: \.isNumber), String(parts[1].drop(while: \.isNumber)))
        guard let unit = Span.names.first(where: { $1.contains(name) })?.key,
            let units = digits.isEmpty ? 1 : Double(digits),
            (1...Span.day.rawValue).contains(units * unit.rawValue)
        else { return nil }
        self.init(count, per: .seconds(Int(units * unit.rawValue)))
    }

    /// The rate as `10/min` or `1/3s`.
    public var description: String {
        let unit = [Span.day, .hour, .minute].first { Int(span.rawValue) % Int($0.rawValue) == 0 } ?? .second
        let units = Int(span.rawValue / unit.rawValue)
        return "\(count)/\(units == 1 ? "" : String(units))\(Span.names[unit]?[0] ?? "")"
    }
}
