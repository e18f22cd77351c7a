import Text
import Time

/// A date as people write it, before it is known whether its day or its month comes first.
enum WrittenDate {
    /// It means one moment. `04/04/2024` does too, though it shows no order.
    case certain(Moment, shows: DateOrder?)
    case either(dayFirst: Moment, monthFirst: Moment)

    init?(_ text: Bytes, zone: Zone) {
        if let moment = Moment(text, zone: zone) {
            self = .certain(moment, shows: nil)
            return
        }
        guard let (first, second, year, time) = Self.yearLast(text) else { return nil }
        func moment(month: Int, day: Int) -> Moment? {
            "\(year)-\(month)-\(day)\(time)".withBytes { Moment($0, zone: zone) }
        }
        switch (moment(month: second, day: first), moment(month: first, day: second)) {
        case (let moment?, _) where first == second: self = .certain(moment, shows: nil)
        case (let dayFirst?, let monthFirst?): self = .either(dayFirst: dayFirst, monthFirst: monthFirst)
        case (let moment?, nil): self = .certain(moment, shows: .dayFirst)
        case (nil, let moment?): self = .certain(moment, shows: .monthFirst)
        case (nil, nil): return nil
        }
    }

    /// The parts of `31/12/2024`, `1.2.2024 10:30` or `1/31/25`. With points, a short year would be a version's end.
    private static func yearLast(_ text: Bytes) -> (first: Int, second: Int, year: Int, time: String)? {
        guard text.count >= 6, let separator = text.prefix(3).first(where: { !$0.isDigit }),
            "/.-".utf8.contains(separator)
        else { return nil }
        let date = text.prefix { $0.isDigit || $0 == separator }
        let parts = date.split(separator: separator, omittingEmptySubsequences: false)
        guard parts.count == 3, parts.prefix(2).allSatisfy({ (1...2).contains($0.count) }),
            parts[2].count == 4 || (parts[2].count == 2 && separator == UInt8(ascii: "/"))
        else { return nil }
        let numbers = parts.map { $0.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) } }
        let time = String(decoding: text[date.endIndex...].drop { $0 == UInt8(ascii: ",") }, as: UTF8.self)
        return (numbers[0], numbers[1], parts[2].count == 2 ? Day.year(endingIn: numbers[2]) : numbers[2], time)
    }
}

extension Moment {
    /// Numbers that could be years, or a spreadsheet's days. As seconds, all fall on the first days of 1970.
    private static let tooSmallForSeconds: Range<Double> = 1..<100_000
    /// In seconds, this is after the year 5000; in milliseconds, in 1973.
    private static let leastMilliseconds: Double = 1e11

    /// A number beside a date: seconds or milliseconds since 1970, or a day written as `20250131`.
    package init?(_ number: Number, zone: Zone) {
        let size = abs(number.approximation)
        if let day = number.integer.flatMap({ Day(compact: String($0)) }), (1900..<2200).contains(day.year) {
            self.init(day, zone: zone)
            return
        }
        guard case .short(let digits, let scale) = number, !Self.tooSmallForSeconds.contains(size) else { return nil }
        let perUnit: Int128 = size < Self.leastMilliseconds ? 1_000_000_000 : 1_000_000
        self.init(nanosecondsSince1970: Int128(digits) * perUnit / Int128(Number.powersOfTen[Int(scale)]))
    }
}
