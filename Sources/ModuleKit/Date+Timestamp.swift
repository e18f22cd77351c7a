import Foundation
import JSON

extension Date {
    /// Reads a day and a time, as in `2024-04-03T10:02:24Z`, `…+0000`, `….5-04:00` or `2024/4/3 10:02`.
    ///
    /// Foundation's parsers each take one spelling, and APIs mix them. A time with no offset is in `zone`.
    package init?(timestamp text: String, zone: @autoclosure () -> TimeZone) {
        var rest = text.utf8[...]
        func number(after separators: String = "", digits: ClosedRange<Int>) -> Int? {
            guard separators.isEmpty || rest.first.map(separators.utf8.contains) == true else { return nil }
            let run = rest.dropFirst(separators.isEmpty ? 0 : 1).prefix(digits.upperBound).prefix(while: \.isDigit)
            guard digits.contains(run.count) else { return nil }
            rest = rest[run.endIndex...]
            return run.reduce(0) { $0 * 10 + Int($1 - 0x30) }
        }
        guard let year = number(digits: 4...4), let month = number(after: "-/", digits: 1...2),
            let dayNumber = number(after: "-/", digits: 1...2), let day = Day(year: year, month: month, day: dayNumber),
            let hour = number(after: "Tt ", digits: 1...2), let minute = number(after: ":", digits: 2...2),
            case let second = number(after: ":", digits: 2...2) ?? 0, hour < 24, minute < 60, second <= 60
        else { return nil }
        let length = rest.count
        let fraction = number(after: ".", digits: 1...12).map { Double($0) / pow(10, Double(length - rest.count - 1)) }
        let time = hour * 3600 + minute * 60 + second
        rest = rest.drop { $0 == UInt8(ascii: " ") }
        guard let mark = rest.first else {
            self = day.moment(second: time, in: zone()) + (fraction ?? 0)
            return
        }
        var offset = 0
        if let hours = number(after: "+-", digits: 2...2) {
            let minutes = number(after: ":", digits: 2...2) ?? number(digits: 2...2) ?? 0
            offset = (hours * 3600 + minutes * 60) * (mark == UInt8(ascii: "-") ? -1 : 1)
        }
        guard ["", "Z", "z", "UTC"].contains(Substring(rest)) else { return nil }
        var parts = tm()
        parts.tm_year = Int32(year - 1900)
        parts.tm_mon = Int32(month - 1)
        parts.tm_mday = Int32(dayNumber)
        self.init(timeIntervalSince1970: TimeInterval(timegm(&parts) + time - offset) + (fraction ?? 0))
    }
}
