import Essentials
import Failures
import Text
import Time
import Values

/// Functions of dates and places. Each gives null for an empty value, and refuses one that it cannot read.
extension SQLFunction {
    /// SQLite takes numbers up to this for Julian days.
    private static let lastJulianDay: Double = 5_373_484.5
    /// In metres.
    private static let earthRadius: Double = 6_371_008.8

    static var ofDates: [SQLFunction] {
        [
            ofDay("day") { $0.description },
            // 1 January 1970 was a Thursday.
            ofDay("week") { $0.adding(days: -((($0.daysSince1970 + 3) % 7 + 7) % 7))?.description },
            ofDay("month") { $0.year.zeroPadded(to: 4) + "-" + $0.month.zeroPadded(to: 2) },
            ofDay("year") { $0.year.zeroPadded(to: 4) },
            SQLFunction("days", 2, body: days), SQLFunction("distance", 4, body: distance),
            SQLFunction("apish_time", 1, body: time),
        ]
    }

    private static func ofDay(_ name: String, spelling: @escaping (Day) -> String?) -> SQLFunction {
        SQLFunction(name, 1) { arguments in
            .text(
                try arguments.values.moment(of: arguments[0]).flatMap {
                    spelling(Day(containing: $0.date, zone: arguments.values.zone))
                })
        }
    }

    /// Any date that `where` reads, as SQLite's functions want it. To them, a time with no offset is in UTC.
    private static func time(_ arguments: Arguments) throws -> Result {
        let argument = arguments[0]
        if argument.column?.reading.kind != .dates,
            case .number(let figure)? = try? arguments.values.figure(of: argument),
            (0...lastJulianDay).contains(figure.number.approximation)
        {
            return .number(figure.number)
        }
        if let text = argument.stringBytes,
            String(text).lowercased() == "now" || text.dropFirst(2).first == UInt8(ascii: ":")
        {
            return .text(String(text))
        }
        return .text(try arguments.values.moment(of: argument, in: .utc)?.sqlText)
    }

    /// By the clock on the wall, so that two dates are whole days apart also across a change to summer time.
    private static func days(_ arguments: Arguments) throws -> Result {
        let areDays = [arguments[0], arguments[1]].allSatisfy {
            !$0.spelling.contains(":") && Double($0.spelling) == nil
        }
        let zone: Zone? = areDays ? .utc : nil
        guard let start = try arguments.values.moment(of: arguments[0], in: zone),
            let end = try arguments.values.moment(of: arguments[1], in: zone)
        else { return .null }
        return .number(
            Number(Double(end.nanosecondsSince1970 - start.nanosecondsSince1970) / 86_400e9)?.rounded(toDigits: 15))
    }

    /// The haversine formula.
    private static func distance(_ arguments: Arguments) throws -> Result {
        var angles: [Double] = []
        for position in 0..<4 {
            guard let degrees = try arguments.values.number(of: arguments[position])?.number.approximation else {
                return .null
            }
            guard abs(degrees) <= (position % 2 == 0 ? 90 : 360) else {
                throw Failure(SQLProblem.notDegrees(arguments[position].spelling))
            }
            angles.append(degrees * .pi / 180)
        }
        let across = pow(sin((angles[3] - angles[1]) / 2), 2) * cos(angles[0]) * cos(angles[2])
        let chord = pow(sin((angles[2] - angles[0]) / 2), 2) + across
        return .number(Number(2 * earthRadius * asin(min(chord.squareRoot(), 1)))?.rounded(toDigits: 15))
    }
}
