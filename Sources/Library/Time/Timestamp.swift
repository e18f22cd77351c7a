import Essentials
import Text

/// A day and a time of day as they were written, before a time zone makes a moment of them.
struct Timestamp {
    /// The hours east of UTC of the zones that RFC 5322 names, and of some others whose names are not ambiguous.
    private static let zoneHours: [String: Int] = [
        "z": 0, "ut": 0, "utc": 0, "gmt": 0, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6,
        "pst": -8, "pdt": -7, "cet": 1, "cest": 2, "jst": 9,
    ]

    let day: Day
    /// Since midnight.
    private(set) var second: Int = 0
    private(set) var nanosecond: Int = 0
    /// The seconds east of UTC, if the text says.
    private(set) var offset: Int?

    /// `2024-04-03T10:02:24Z`, `…+0000`, `….5-04:00` `2024/4/3 10:02`, or such a day alone.
    init?(yearFirst text: Bytes) {
        var scanner = DigitScanner(text)
        guard let year = scanner.number(digits: 4...4), let month = scanner.number(after: "-/", digits: 1...2),
            let number = scanner.number(after: "-/", digits: 1...2),
            let day = Day(year: year, month: month, day: number)
        else { return nil }
        self.day = day
        guard scanner.isAtEnd || readTime(from: &scanner, after: "Tt ") else { return nil }
        offset = scanner.offset()
        guard scanner.isAtEnd || readWords(scanner.words) else { return nil }
    }

    /// The rarer spellings.
    init?(inWords bytes: Bytes) {
        guard Self.mayBeDate(bytes), case let text = String(bytes) else { return nil }
        if bytes.contains(UInt8(ascii: ":")) {
            self.init(withMonthName: text)
        } else {
            guard let day = Day(spelt: text) else { return nil }
            self.init(day: day)
        }
    }

    /// A quick look, which spares most text being taken apart. A date has few digits, and its first word is one of few.
    private static func mayBeDate(_ bytes: Bytes) -> Bool {
        let digits = bytes.count(where: \.isDigit)
        guard digits >= 3, digits <= 8 || bytes.contains(UInt8(ascii: ":")) else { return false }
        let words = bytes.drop { $0.isDigit || " ,-./".utf8.contains($0) }
        guard let first = words.first else { return true }
        guard first.isLetterOrDigit else { return words.starts(with: "年".utf8) }
        return firstWords.contains { known in
            known.withBytes { words.starts(with: $0) { $0.lowercased == $1.lowercased } }
        }
    }

    /// How the names of months and weekdays start, the endings of ordinals, and the `at` before a time.
    private static let firstWords: [String] =
        (Day.monthNames + Day.weekdayNames).map { String($0.prefix(3)) } + ["st", "nd", "rd", "th", "at"]

    private init(day: Day) { self.day = day }

    /// The spellings of HTTP, mail, Twitter, JavaScript and web servers' logs, whose parts come in many orders.
    private init?(withMonthName text: String) {
        guard let time = text.firstMatch(of: /[ ,:]+(\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?)/) else { return nil }
        var dayWords = text[..<time.range.lowerBound].split { " ,-/.".contains($0) }
            .filter { !Day.isWeekday($0) && $0 != "at" }
        // JavaScript ends with the zone's long name in brackets.
        var rest = text[time.range.upperBound...].prefix { $0 != "(" }.split(separator: " ")
        if dayWords.count == 2, let year = rest.popLast() { dayWords.append(year) }
        guard dayWords.count == 3, dayWords.contains(where: { Day.month(named: $0) != nil }) else { return nil }
        if dayWords[2].count == 2, let year = Int(dayWords[2]) { dayWords[2] = "\(Day.year(endingIn: year))" }
        guard let day = Day(spelt: dayWords.joined(separator: " ")) else { return nil }
        self.day = day
        let hasTime = String(time.1).withBytes { bytes in
            var scanner = DigitScanner(bytes)
            return readTime(from: &scanner, after: "")
        }
        guard hasTime, readWords(rest) else { return nil }
    }

    private mutating func readTime(from scanner: inout DigitScanner, after separators: StaticString) -> Bool {
        guard let hour = scanner.number(after: separators, digits: 1...2),
            let minute = scanner.number(after: ":", digits: 2...2)
        else { return false }
        let seconds = scanner.number(after: ":", digits: 2...2) ?? 0
        second = hour * 3600 + minute * 60 + seconds
        nanosecond = scanner.nanoseconds() ?? 0
        return hour < 24 && minute < 60 && seconds <= 60
    }

    /// Reads what may follow a time: AM or PM, and a zone. Returns whether every word was understood.
    private mutating func readWords(_ words: [Substring]) -> Bool {
        for word in words.map({ $0.lowercased() }) {
            if word == "am" || word == "pm" {
                guard (3600..<13 * 3600).contains(second) else { return false }
                second = second % (12 * 3600) + (word == "pm" ? 12 * 3600 : 0)
            } else if let stated = Self.zoneHours[word].map({ $0 * 3600 }) ?? Self.numericOffset(word) {
                offset = offset ?? stated
            } else {
                return false
            }
        }
        return true
    }

    /// `+09`, `-0400`, `+05:30` or `gmt+0900`.
    private static func numericOffset(_ word: String) -> Int? {
        String(word.trimmingPrefix("gmt")).withBytes { bytes in
            var scanner = DigitScanner(bytes)
            let offset = scanner.offset()
            return scanner.isAtEnd ? offset : nil
        }
    }
}

/// Reads runs of digits from the front of a text.
private struct DigitScanner {
    private let text: Bytes
    private var position: Int = 0

    init(_ text: Bytes) { self.text = text }

    var isAtEnd: Bool { position == text.count }
    var words: [Substring] { String(decoding: text[position...], as: UTF8.self).split(separator: " ") }

    /// Reads one of the separators, if any are given, and then the digits. Reads nothing if they are not there.
    mutating func number(after separators: StaticString = "", digits: ClosedRange<Int>) -> Int? {
        let needsSeparator = separators.utf8CodeUnitCount > 0
        guard !isAtEnd, !needsSeparator || separators.withUTF8Buffer({ $0.contains(text[position]) }) else {
            return nil
        }
        let start = position + (needsSeparator ? 1 : 0)
        var (end, number) = (start, 0)
        while end < text.count, end - start < digits.upperBound, text[end].isDigit {
            number = number * 10 + Int(text[end] - UInt8(ascii: "0"))
            end += 1
        }
        guard end - start >= digits.lowerBound else { return nil }
        position = end
        return number
    }

    mutating func nanoseconds() -> Int? {
        let start = position + 1
        guard let fraction = number(after: ".", digits: 1...9) else { return nil }
        let missingDigits = 9 - (position - start)
        _ = number(digits: 1...3)
        return (0..<missingDigits).reduce(fraction) { scaled, _ in scaled * 10 }
    }

    /// The seconds east of UTC in `Z`, `+09`, `-0400` or `+05:30`.
    mutating func offset() -> Int? {
        guard !isAtEnd else { return nil }
        let mark = text[position]
        if mark == UInt8(ascii: "Z"), position + 1 == text.count {
            position += 1
            return 0
        }
        guard let hours = number(after: "+-", digits: 2...2) else { return nil }
        let minutes = number(after: ":", digits: 2...2) ?? number(digits: 2...2) ?? 0
        return (hours * 3600 + minutes * 60) * (mark == UInt8(ascii: "-") ? -1 : 1)
    }
}
