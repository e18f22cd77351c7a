import Foundation
import JSON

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
        let length = month == 2 ? (isLeap ? 29 : 28) : [4, 6, 9, 11].contains(month) ? 30 : 31
        guard (1...9999).contains(year), (1...12).contains(month), (1...length).contains(day) else { return nil }
        self.year = year
        self.month = month
        self.day = day
    }

    /// Reads `2024-04-03`, `20240403`, `2024/4/3`, `3 Apr 2024`, `today`, `yesterday`, `tomorrow` or `-7d`.
    public init(_ typed: String, today: () -> Day) throws {
        let text = typed.withASCIIDigits.lowercased()
        if let offset = Self.offset(in: text), let day = today().adding(days: offset) {
            self = day
        } else if let day = Day(spelt: text) ?? Day(compact: text) {
            self = day
        } else if Self.isAmbiguous(text) {
            throw InvalidArgument("`\(typed)` is ambiguous; write the year first, as in 2024-04-03")
        } else {
            throw InvalidArgument("`\(typed)` is not a date such as 2024-04-03, today, yesterday or -7d")
        }
    }

    /// Today, by the system's clock and time zone.
    public static var current: Day { Day(containing: Date(), zone: .current) }

    /// The day as `2024-04-03`.
    public var description: String { String(format: "%04d-%02d-%02d", year, month, day) }

    /// The day as `20240403`.
    public var compact: String { description.replacing("-", with: "") }

    package init(containing moment: Date, zone: TimeZone) {
        let parts = Self.calendar(in: zone).dateComponents([.year, .month, .day], from: moment)
        year = parts.year ?? 1
        month = parts.month ?? 1
        day = parts.day ?? 1
    }

    /// Reads the spellings that can mean only one day and are no number: the year first, or the month by name.
    package init?(spelt text: String) {
        guard (6...20).contains(text.utf8.count) else { return nil }
        let parts = text.split { "-/., 年月日".contains($0) }
        guard parts.count == 3 else { return nil }
        if parts[0].count == 4, let year = Int(parts[0]), let month = Int(parts[1]), let day = Int(parts[2]) {
            self.init(year: year, month: month, day: day)
            return
        }
        let (name, number) = Int(parts[0]) == nil ? (parts[0], parts[1]) : (parts[1], parts[0])
        guard name.count >= 3, parts[2].count == 4, let year = Int(parts[2]), let day = Int(number),
            let month = Self.monthNames.firstIndex(where: { $0.hasPrefix(name.lowercased()) })
        else { return nil }
        self.init(year: year, month: month + 1, day: day)
    }

    /// Whether the text is a date with the year last, such as `04/03/2024`, which is read differently by country.
    package static func isAmbiguous(_ text: String) -> Bool {
        guard (6...24).contains(text.utf8.count), text.utf8.first?.isDigit == true else { return false }
        let parts = text.prefix { $0 != " " }.split { "-/.".contains($0) }
        return parts.count == 3 && parts.prefix(2).allSatisfy { (1...31).contains(Int($0) ?? 0) }
            && (parts[2].count == 4 || (parts[2].count == 2 && text.contains("/"))) && Int(parts[2]) != nil
    }

    package func start(in zone: TimeZone) -> Date { moment(second: 0, in: zone) }

    package func adding(days: Int) -> Day? {
        let moved = Day(containing: start(in: .gmt) + TimeInterval(days) * 86_400, zone: .gmt)
        return Day(year: moved.year, month: moved.month, day: moved.day)
    }

    /// The moment when the zone's clocks show this many seconds after midnight.
    func moment(second: Int, in zone: TimeZone) -> Date {
        let parts = DateComponents(
            year: year, month: month, day: day, hour: second / 3600, minute: second / 60 % 60, second: second % 60)
        return Self.calendar(in: zone).date(from: parts) ?? .distantPast
    }

    private init?(compact text: String) {
        guard text.utf8.count == 8, text.utf8.allSatisfy(\.isDigit), let number = Int(text) else { return nil }
        self.init(year: number / 10_000, month: number / 100 % 100, day: number % 100)
    }

    private static let monthNames: [String] = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
        "december",
    ]

    private static func offset(in text: String) -> Int? {
        if let position = ["yesterday", "today", "tomorrow"].firstIndex(of: text) { return position - 1 }
        guard text.hasSuffix("d"), text.hasPrefix("-") || text.hasPrefix("+") else { return nil }
        return Int16(text.dropLast()).map(Int.init)
    }

    private static func calendar(in zone: TimeZone) -> Calendar {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = zone
        return calendar
    }
}
