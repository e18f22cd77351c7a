import CSQLite
import Essentials
import Failures
import JSON
import ModuleKit
import Rows

/// The functions that apish adds to SQL. Each gives null for null, and refuses a value that it cannot read.
final class QueryFunctions {
    private typealias Body = ([SQLValue]) throws -> SQLValue

    private final class Box {
        let body: Body

        init(_ body: @escaping Body) { self.body = body }
    }

    /// Orders text that spells numbers as those numbers.
    static let exactCollation: String = "exact"
    /// Makes 1 and 0 of the words `true` and `false`, and null of empty text. Any other value stays as it is.
    static let truth: String = "as_truth"
    /// A spreadsheet's numbers for the days from 1954 to 2119. As seconds, they all fall on the first day of 1970.
    private static let spreadsheetDays: Range<Double> = 20_000..<80_000
    /// From the year 1 to about 5000. A number outside these is in another unit.
    private static let plausibleSeconds: Range<Double> = Day.epochSeconds.lowerBound..<1e11
    /// Numbers that are more likely years than seconds.
    private static let years: Range<Double> = 1000..<3000
    /// In metres.
    private static let earthRadius: Double = 6_371_008.8

    private let calendar: LocalCalendar
    private let warn: (String) -> Void
    private var lastPattern: (text: String, pattern: Pattern)?

    private init(calendar: LocalCalendar, warn: @escaping (String) -> Void) {
        self.calendar = calendar
        self.warn = warn
    }

    /// How one of these functions is called, if SQLite's message says that it was called wrongly.
    static func usage(ofFunctionIn message: String) -> String? {
        guard message.hasPrefix("wrong number of arguments") else { return nil }
        return ["days(from, to)", "distance(lat, lon, lat, lon)", "extract(text, regex)", "split(text, separator)"]
            .first { message.hasSuffix(" " + $0.prefix { $0 != "(" } + "()") }
    }

    static func register(in database: Database, calendar: LocalCalendar, warn: @escaping (String) -> Void) throws {
        for (name, arity, body) in QueryFunctions(calendar: calendar, warn: warn).all {
            let code = sqlite3_create_function_v2(
                database.handle, name, arity, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                Unmanaged.passRetained(Box(body)).toOpaque(),
                { context, count, values in
                    let arguments = (0..<Int(count)).map { SQLValue(values?[$0]) }
                    guard !arguments.contains(.null) else { return }
                    giveResult(to: context) {
                        try Unmanaged<Box>.fromOpaque(sqlite3_user_data(context)).takeUnretainedValue().body(arguments)
                    }
                }, nil, nil, { $0.map { Unmanaged<Box>.fromOpaque($0) }?.release() })
            try database.check(code)
        }
        try QueryTotal.register(in: database)
        let code = sqlite3_create_collation(database.handle, exactCollation, SQLITE_UTF8, nil) {
            _, firstCount, first, secondCount, second in
            let texts = [(first, firstCount), (second, secondCount)].map {
                String(decoding: UnsafeRawBufferPointer(start: $0, count: Int($1)), as: UTF8.self)
            }
            let values = texts.map { Comparand($0, zone: .utc) }
            return values[0] < values[1] ? -1 : values[1] < values[0] ? 1 : 0
        }
        try database.check(code)
    }

    private var all: [(name: String, arity: Int32, body: Body)] {
        [
            ("day", 1, { try self.day(of: $0[0]) { $0.description } }),
            // 1 January 1970 was a Thursday.
            (
                "week", 1,
                { try self.day(of: $0[0]) { $0.adding(days: -((($0.daysSince1970 + 3) % 7 + 7) % 7))?.description } }
            ),
            ("month", 1, { try self.day(of: $0[0]) { String($0.description.prefix(7)) } }),
            ("year", 1, { try self.day(of: $0[0]) { String($0.description.prefix(4)) } }),
            ("days", 2, days), ("distance", 4, distance),
            ("regexp", 2, { .integer(try self.pattern($0[0]).isFound(in: $0[1].text ?? "") ? 1 : 0) }),
            ("extract", 2, { try self.pattern($0[1]).firstGroup(in: $0[0].text ?? "").map(SQLValue.text) ?? .null }),
            ("split", 2, split), (Self.truth, 1, truth),
        ]
    }

    private func day(of value: SQLValue, spelt spelling: (Day) -> String?) throws -> SQLValue {
        try moment(value).flatMap { spelling(Day(containing: $0, zone: calendar.zone)) }.map(SQLValue.text) ?? .null
    }

    /// By the clock on the wall, so that two dates are whole days apart also across a change to summer time.
    private func days(_ values: [SQLValue]) throws -> SQLValue {
        guard let start = try moment(values[0]), let end = try moment(values[1]) else { return .null }
        let areDays = values.allSatisfy { $0.text?.contains(":") == false && Double($0.text ?? "") == nil }
        let shift = areDays ? calendar.zone.offset(at: end) - calendar.zone.offset(at: start) : 0
        return .real((end.timeIntervalSince(start) + Double(shift)) / 86_400)
    }

    /// The haversine formula.
    private func distance(_ values: [SQLValue]) throws -> SQLValue {
        guard !values.contains(.text("")) else { return .null }
        let angles = try values.enumerated().map { position, value in
            guard let degrees = Double(value.text ?? ""), abs(degrees) <= (position % 2 == 0 ? 90 : 360) else {
                throw InvalidArgument("distance takes lat, lon, lat, lon in degrees, and `\(value.text ?? "")` is none")
            }
            return degrees * .pi / 180
        }
        let across = pow(sin((angles[3] - angles[1]) / 2), 2) * cos(angles[0]) * cos(angles[2])
        let chord = pow(sin((angles[2] - angles[0]) / 2), 2) + across
        return .real(2 * Self.earthRadius * asin(min(chord.squareRoot(), 1)))
    }

    private func truth(_ values: [SQLValue]) -> SQLValue {
        guard case .text(let text) = values[0] else { return values[0] }
        return text.isEmpty ? .null : Bool(text.lowercased()).map { .integer($0 ? 1 : 0) } ?? values[0]
    }

    private func split(_ values: [SQLValue]) -> SQLValue {
        let (text, separator) = (values[0].text ?? "", values[1].text ?? "")
        let pieces =
            text.isEmpty
            ? []
            : separator.isEmpty
                ? text.map(String.init)
                : text.split(separator: separator, omittingEmptySubsequences: false).map(String.init)
        return .text(JSON(array: pieces.map { JSON($0) }).description)
    }

    /// Any date that `where` reads, or seconds since 1970; `nil` for empty text.
    private func moment(_ value: SQLValue) throws -> Date? {
        guard let text = value.text, !text.isEmpty else { return nil }
        if let moment = Date(timestamp: text, zone: calendar.zone) ?? calendar.period(text)?.lowerBound {
            return moment
        }
        guard !Day.isAmbiguous(text) else { throw Failure(ValueProblem.ambiguousDate(text)) }
        guard let seconds = Double(text), Self.plausibleSeconds.contains(seconds) else {
            throw InvalidArgument("`\(text.prefix(40))` is not a date, or seconds since 1970")
        }
        if Self.spreadsheetDays.contains(seconds) {
            warn("a number is read as seconds since 1970; for a spreadsheet's day number d, write date(d + 2415018.5)")
        } else if Self.years.contains(seconds) {
            warn("a number is read as seconds since 1970; for a year y, write y || '-01-01'")
        }
        return Date(timeIntervalSince1970: seconds)
    }

    private func pattern(_ value: SQLValue) throws -> Pattern {
        let text = value.text ?? ""
        if let lastPattern, lastPattern.text == text { return lastPattern.pattern }
        let pattern = try Pattern(text)
        lastPattern = (text, pattern)
        return pattern
    }
}

/// Hands SQLite a function's result, or the words of its error.
func giveResult(to context: OpaquePointer?, _ result: () throws -> SQLValue) {
    do { try result().give(to: context) } catch { sqlite3_result_error(context, Failure(wrapping: error).message, -1) }
}
