import Failures
import Text

/// A value that cannot be read, compared or totalled.
package enum ValueProblem: Problem, Equatable {
    package enum Wanted: String, Sendable {
        case number = "a number"
        case date = "a date, or seconds or milliseconds since 1970"
        case numberOrDate = "a number or a date"
        case likeTheOthers = "a number or a date like the others"
    }

    case ambiguousDate(String)
    case ambiguousNumber(String)
    /// A cell is written otherwise than the earlier ones of its column.
    case otherDecimalMark(String, column: DecimalMark)
    case otherDateOrder(String, column: DateOrder)
    case differentUnits(NumberUnit, NumberUnit)
    case otherKind(String, wanted: Wanted)
    /// An ordering test sets numbers or dates against text.
    case orderedAgainstText(String)
    case tooManyDigits(String, limit: Int)
    case inexact(String)
    case badPattern(String, reason: String)
    case patternTooSlow(String)

    package var wording: Wording {
        switch self {
        case .ambiguousDate(let text):
            Wording(
                "`\(text)` may have its day or its month first, and no other date shows which",
                advice: "Say so with --dates dmy or --dates mdy.")
        case .ambiguousNumber(let text):
            Wording(
                "the mark in `\(text)` may start a fraction or part thousands, and no other number shows which",
                advice: "Name the decimal mark with --decimal point or --decimal comma.")
        case .otherDecimalMark(let text, let mark):
            Wording(
                "`\(text)` contradicts the numbers before it, which were read with a decimal \(mark.rawValue)",
                advice: "With --decimal point or --decimal comma, each number that can be read in one way is.")
        case .otherDateOrder(let text, let order):
            Wording(
                "`\(text)` contradicts the dates before it, which were read as \(order.rawValue)",
                advice: "With --dates dmy or --dates mdy, each date that can be read in one way is.")
        case .differentUnits(let first, let second):
            Wording(
                "there are amounts in \(first) and in \(second), which can be neither ordered nor added up",
                advice: "`where` can keep one of them, as in `where price ~ '\(first)'`.")
        case .otherKind(let text, let wanted):
            Wording("`\(text.excerpt())` is not \(wanted.rawValue)", advice: Self.advice(for: text, wanted: wanted))
        case .orderedAgainstText(let text):
            "the rows hold numbers or dates there, and `\(text.excerpt())` is neither"
        case .tooManyDigits(let text, let limit):
            "`\(text.excerpt())` has digits more than \(limit.grouped) places from its decimal point"
        case .inexact(let term):
            Wording(
                "\(term.excerpt(80)) has more digits than arithmetic keeps",
                advice: "With cast(x as real) in the place of x, the result is rounded to 15 digits.")
        case .badPattern(let pattern, let reason): "`\(pattern)` is no regular expression: \(reason)"
        case .patternTooSlow(let pattern):
            Wording(
                "the regular expression `\(pattern)` takes too many steps",
                advice: "A repetition inside another, as in (a+)+, is the usual cause.")
        }
    }

    private static func advice(for text: String, wanted: Wanted) -> String {
        if text.hasPrefix("[") { return "`flatten` makes a row of each element of an array." }
        guard wanted == .date, Double(text) != nil else { return "`where` can leave such rows out." }
        return "For a year y, write y || '-01-01'. For a spreadsheet's day number d, write (d - 25569) * 86400."
    }
}
