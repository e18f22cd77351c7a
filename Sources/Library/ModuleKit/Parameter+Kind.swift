import Essentials
import JSON
import Text

extension Parameter {
    /// The values that a parameter takes, and how each is spelt for the API.
    public struct Kind: Sendable {
        /// A few words for `help`, such as `1 to 100`.
        public let label: String
        /// The values that completion offers.
        public let suggestions: [String]
        /// Turns typed text into what is sent, or throws ``InvalidArgument``. It can ask which day today is.
        public let read: @Sendable (_ text: String, _ today: () -> Day) throws -> String

        package let shape: Shape
        /// As ``read``, but keeps what the text means.
        package let parse: @Sendable (_ text: String, _ today: () -> Day) throws -> Value

        /// Declares a kind of your own.
        public init(
            _ label: String, suggestions: [String] = [],
            read: @escaping @Sendable (_ text: String, _ today: () -> Day) throws -> String
        ) {
            self.init(label, shape: .other, suggestions: suggestions) { Value(try read($0, $1)) }
        }

        package init(
            _ label: String, shape: Shape, suggestions: [String] = [],
            parse: @escaping @Sendable (_ text: String, _ today: () -> Day) throws -> Value = { text, _ in Value(text) }
        ) {
            self.label = label
            self.shape = shape
            self.suggestions = suggestions
            self.parse = parse
            read = { try parse($0, $1).text }
        }

        /// Any text.
        public static let text: Kind = .text(suggesting: [])

        /// Any text, with some values for completion to offer.
        public static func text(suggesting values: [String]) -> Kind { Kind("text", shape: .text, suggestions: values) }

        /// One of these values, in any letter case. The declared spelling is sent.
        public static func choice(_ values: [String]) -> Kind {
            Kind(values.joined(separator: ", "), shape: .choice, suggestions: values) { text, _ in
                if let value = values.matching(text) ?? values.matching(text.withASCIIDigits) { return Value(value) }
                let shown = values.prefix(30).joined(separator: ", ") + (values.count > 30 ? ", …" : "")
                throw InvalidArgument("`\(text)` is not one of \(shown)", suggestion: values.nearest(to: text))
            }
        }

        /// A whole number within any bounds.
        public static func integer(min: Int? = nil, max: Int? = nil) -> Kind {
            decimal("whole number", min: min.map(String.init), max: max.map(String.init)) { text, number in
                text.dropFirst().allSatisfy(\.isNumber) && !text.hasPrefix(".") ? number.canonical : nil
            }
        }

        /// A decimal number within any bounds. Its digits are sent as they were typed.
        public static func number(min: Double? = nil, max: Double? = nil) -> Kind {
            func spelt(_ bound: Double?) -> String? { bound.flatMap { ExactNumber(String($0))?.canonical } }
            return decimal("number", min: spelt(min), max: spelt(max)) { $1.json.description }
        }

        /// Yes or no, typed as `true`, `yes`, `1` or their opposites, and sent in the API's spelling.
        public static func flag(_ yes: String = "true", _ no: String = "false") -> Kind {
            Kind("true, false", shape: .flag, suggestions: ["true", "false"]) { text, _ in
                switch text.withASCIIDigits.lowercased() {
                case "true", "yes", "1", "on": Value(yes, meaning: .flag(true))
                case "false", "no", "0", "off": Value(no, meaning: .flag(false))
                default: throw InvalidArgument("`\(text)` is not true or false (also yes or no, 1 or 0)")
                }
            }
        }

        /// A day, typed in any way that ``Day`` reads, and sent in the API's spelling.
        public static func date(_ spelling: @escaping @Sendable (Day) -> String = \.description) -> Kind {
            Kind("date", shape: .date, suggestions: ["today", "yesterday", "tomorrow", "-7d"]) { text, today in
                let day = try Day(text, today: today)
                return Value(spelling(day), meaning: .day(day))
            }
        }

        /// A moment in ISO 8601, or a day, which stands for its first moment in the local time zone.
        public static let timestamp: Kind = .init("date or time", shape: .date, suggestions: date().suggestions) {
            text, today in
            let exact = Date(timestamp: text, zone: .local) ?? Date(relative: text, now: Date.init)
            let moment = try exact ?? Day(text, today: today).start(in: .local)
            return Value(moment.formatted(.iso8601))
        }

        /// A latitude and a longitude with a comma between them.
        public static let coordinates: Kind = .init("LAT,LON") { text, today in
            let parts = text.split { ",，、".contains($0) }.map(\.trimmed)
            guard parts.count == 2, let latitude = try? number(min: -90, max: 90).read(parts[0], today),
                let longitude = try? number(min: -180, max: 180).read(parts[1], today)
            else { throw InvalidArgument("`\(text)` is not a latitude and a longitude, such as 35.6467,139.7101") }
            return latitude + "," + longitude
        }

        private static func decimal(
            _ noun: String, min: String?, max: String?, spelling: @escaping @Sendable (String, ExactNumber) -> String?
        ) -> Kind {
            let from = min.map { " from \($0)" } ?? ""
            let upTo = max.map { min == nil ? " up to \($0)" : " to \($0)" } ?? ""
            let lowest = min.flatMap { ExactNumber($0) }
            let highest = max.flatMap { ExactNumber($0) }
            return Kind(noun + from + upTo, shape: .number) { typed, _ in
                let text = typed.withASCIIDigits
                guard let number = ExactNumber(text), number >= lowest ?? number, number <= highest ?? number,
                    let spelt = spelling(text, number)
                else { throw InvalidArgument("`\(typed)` is not a \(noun)\(from)\(upTo)") }
                return Value(spelt, meaning: .number(number))
            }
        }
    }
}
