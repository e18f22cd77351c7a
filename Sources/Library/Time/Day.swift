import Essentials
import Text

/// A day of the Gregorian calendar, in no time zone.
public struct Day: Hashable, Sendable, CustomStringConvertible {
    /// The year, from 1 to 9999.
    public let year: Int
    /// The month, from 1.
    public let month: Int
    /// The day of the month, from 1.
    public let day: Int

    /// Makes a day, if the calendar has it.
    public init?(year: Int, month: Int, day: Int) {
        let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
        let length = month == 2 ? (isLeap ? 29 : 28) : month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31
        guard (1...9999).contains(year), (1...12).contains(month), (1...length).contains(day) else { return nil }
        self.year = year
        self.month = month
        self.day = day
    }

    /// Reads `2024-04-03`, `20240403`, `2024/4/3`, `3 Apr 2024`, `today`, `yesterday`, `tomorrow`, `-7d`, `now` or `-2h`.
    public init(_ typed: String, today: () -> Day) throws {
        let text = typed.withASCIIDigits.lowercased()
        if let offset = Self.offset(in: text), let day = today().adding(days: offset) {
            self = day
        } else if let day = Day(spelt: text) ?? Day(compact: text) {
            self = day
        } else if let moment = Date(relative: text, now: Date.init) {
            self = Day(containing: moment, zone: .local)
        } else if Self.isAmbiguous(text) {
            throw InvalidArgument("`\(typed)` is ambiguous; write the year first, as in 2024-04-03")
        } else {
            throw InvalidArgument("`\(typed)` is not a date such as 2024-04-03, today, yesterday or -7d")
        }
    }

    /// Today, by the system's clock and time zone.
    public static var current: Day { Day(containing: Date(), zone: .local) }

    /// The day as `2024-04-03`.
    public var description: String { "\(year.zeroPadded(to: 4))-\(month.zeroPadded(to: 2))-\(day.zeroPadded(to: 2))" }

    /// The day as `20240403`.
    public var compact: String { description.replacing("-", with: "") }

    package init(containing moment: Date, zone: Zone) {
        let shown = moment.timeIntervalSince1970 + Double(zone.offset(at: moment))
        let bounded = min(max(shown, Self.epochSeconds.lowerBound), Self.epochSeconds.upperBound)
        self.init(daysSince1970: Int((bounded / 86_400).rounded(.down)))
    }

    /// The years 1 to 9999, in seconds since 1970.
    package static let epochSeconds: ClosedRange<Double> = -62_135_596_800...253_402_300_799

    private init(daysSince1970 days: Int) {
        var seconds = time_t(days * 86_400)
        var parts = tm()
        gmtime_r(&seconds, &parts)
        year = Int(parts.tm_year) + 1900
        month = Int(parts.tm_mon) + 1
        day = Int(parts.tm_mday)
    }

    /// Reads the spellings that can mean only one day and are no number: the year first, or the month by name.
    package init?(spelt text: String) {
        guard (6...32).contains(text.utf8.count) else { return nil }
        let parts = text.split { "-/., 年月日".contains($0) }.drop(while: Self.isWeekday).map(\.self)
        guard parts.count == 3 else { return nil }
        if parts[0].count == 4, let year = Int(parts[0]), let month = Int(parts[1]), let day = Int(parts[2]) {
            self.init(year: year, month: month, day: day)
            return
        }
        let (name, number) = Int(parts[0]) == nil ? (parts[0], parts[1]) : (parts[1], parts[0])
        // A spreadsheet writes `5-Jan-25`.
        let hasShortYear = parts[2].count == 2 && name == parts[1] && text.contains("-")
        guard parts[2].count == 4 || hasShortYear, let year = Int(parts[2]), let day = Self.number(ofDay: number),
            let month = Self.month(named: name)
        else { return nil }
        self.init(year: hasShortYear ? Self.year(endingIn: year) : year, month: month, day: day)
    }

    /// Whether the text is a date with the year last, such as `04/03/2024`, which is read differently by country.
    package static func isAmbiguous(_ text: String) -> Bool {
        guard (6...24).contains(text.utf8.count), text.utf8.first?.isDigit == true else { return false }
        let parts = text.prefix { $0 != " " }.split { "-/.".contains($0) }

        return parts.count == 3 && parts.prefix(2).allSatisfy { (1...31).contains(Int($0) ?? 0) }
            && (parts[2].count == 4 || (parts[2].count == 2 && text.contains("/"))) && Int(parts[2]) != nil
    }

    package func start(in zone: Zone) -> Date { Moment(self, zone: zone).date }

    /// The year that two digits stand for, from 1970 to 2069.
    package static func year(endingIn digits: Int) -> Int { digits + (digits < 70 ? 2000 : 1900) }

    package var daysSince1970: Int {
        // Counted in years that start in March, so that a leap day is a year's last.
        let (years, months) = month > 2 ? (year, month - 3) : (year - 1, month + 9)
        let daysFromYear0To1970 = 719_468
        return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day - 1
            - daysFromYear0To1970
    }

    package func adding(days: Int) -> Day? {
        let moved = Day(daysSince1970: daysSince1970 + days)
        return Day(year: moved.year, month: moved.month, day: moved.day)
    }

    /// The number of a month that is named in English, whole or by its first three letters or more.
    static func month(named name: Substring) -> Int? { position(of: name, among: monthNames).map { $0 + 1 } }

    static func isWeekday(_ name: Substring) -> Bool { position(of: name, among: weekdayNames) != nil }

    /// Reads `3` and `3rd`.
    static func number(ofDay text: Substring) -> Int? {
        Int(["st", "nd", "rd", "th"].contains(text.suffix(2)) ? text.dropLast(2) : text)
    }

    private static func position(of name: Substring, among names: [String]) -> Int? {
        guard name.count >= 3, name.first?.isLetter == true else { return nil }
        let start = name.lowercased()
        return names.firstIndex { $0.hasPrefix(start) }
    }

    package init?(compact text: String) {
        guard text.utf8.count == 8, text.utf8.allSatisfy(\.isDigit), let number = Int(text) else { return nil }
        self.init(year: number / 10_000, month: number / 100 % 100, day: number % 100)
    }

    static let monthNames: [String] = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
        "december",
    ]

    /// The days from today that `yesterday`, `-7d` and their like stand for.
    private static func offset(in text: String) -> Int? {
        if let position = ["yesterday", "today", "tomorrow"].firstIndex(of: text) { return position - 1 }
        guard text.hasSuffix("d"), text.hasPrefix("-") || text.hasPrefix("+") else { return nil }
        return Int16(text.dropLast()).map(Int.init)
    }

    static let weekdayNames: [String] = [
        "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
    ]
}
