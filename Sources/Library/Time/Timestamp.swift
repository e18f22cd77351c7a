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
    private(set) var fraction: Double = 0
    /// The seconds east of UTC, if the text says.
    private(set) var offset: Int?

    /// `2024-04-03T10:02:24Z`, `…+0000`, `….5-04:00` or `2024/4/3 10:02`.
    init?(yearFirst text: String) {
        var scanner = DigitScanner(text[...])
        guard let year = scanner.number(digits: 4...4), let month = scanner.number(after: "-/", digits: 1...2),
            let number = scanner.number(after: "-/", digits: 1...2),
            let day = Day(year: year, month: month, day: number)
        else { return nil }
        self.day = day
        guard readTime(from: &scanner, after: "Tt "), scanner.isAtEnd || readWords(scanner.words) else { return nil }
    }

    /// The spellings of HTTP, mail, Twitter, JavaScript and web servers' logs, whose parts come in many orders.
    init?(withMonthName text: String) {
        guard let time = text.firstMatch(of: /[ ,:]+(\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?)/) else { return nil }
        var dayWords = text[..<time.range.lowerBound].split { " ,-/.".contains($0) }
            .filter { !Day.isWeekday($0) && $0 != "at" }
        // JavaScript ends with the zone's long name in brackets.
        var rest = text[time.range.upperBound...].prefix { $0 != "(" }.split(separator: " ")
        if dayWords.count == 2, let year = rest.popLast() { dayWords.append(year) }
        guard dayWords.count == 3, dayWords.contains(where: { Day.month(named: $0) != nil }) else { return nil }
        if dayWords[2].count == 2, let year = Int(dayWords[2]) { dayWords[2] = "\(year + (year < 70 ? 2000 : 1900))" }
        guard let day = Day(spelt: dayWords.joined(separator: " ")) else { return nil }
        self.day = day
        var scanner = DigitScanner(time.1)
        guard readTime(from: &scanner, after: ""), readWords(rest) else { return nil }
    }

    private mutating func readTime(from scanner: inout DigitScanner, after separators: String) -> Bool {
        guard let hour = scanner.number(after: separators, digits: 1...2),
            let minute = scanner.number(after: ":", digits: 2...2)
        else { return false }
        let seconds = scanner.number(after: ":", digits: 2...2) ?? 0
        second = hour * 3600 + minute * 60 + seconds
        fraction = scanner.fraction() ?? 0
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
        let signed = word.trimmingPrefix("gmt")
        var scanner = DigitScanner(signed)
        guard let hours = scanner.number(after: "+-", digits: 2...2) else { return nil }
        let minutes = scanner.number(after: ":", digits: 2...2) ?? scanner.number(digits: 2...2) ?? 0
        return scanner.isAtEnd ? (hours * 3600 + minutes * 60) * (signed.first == "-" ? -1 : 1) : nil
    }
}

/// Reads runs of digits from the front of a text.
private struct DigitScanner {
    private var rest: Substring.UTF8View

    init(_ text: Substring) { rest = text.utf8 }

    var isAtEnd: Bool { rest.isEmpty }
    var words: [Substring] { rest.split(separator: UInt8(ascii: " ")).map(Substring.init) }

    /// Reads one of the separators, if any are given, and then the digits. Reads nothing if they are not there.
    mutating func number(after separators: String = "", digits: ClosedRange<Int>) -> Int? {
        guard separators.isEmpty || rest.first.map(separators.utf8.contains) == true else { return nil }
        let run = rest.dropFirst(separators.isEmpty ? 0 : 1).prefix(digits.upperBound).prefix(while: \.isDigit)
        guard digits.contains(run.count) else { return nil }
        rest = rest[run.endIndex...]
        return run.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
    }

    mutating func fraction() -> Double? {
        let length = rest.count
        return number(after: ".", digits: 1...12).map { Double($0) / pow(10, Double(length - rest.count - 1)) }
    }
}
