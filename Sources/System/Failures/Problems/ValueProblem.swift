import Essentials
import Text

/// A value that cannot be used where it stands.
package enum ValueProblem: Problem {
    /// As a parameter's kind or a module describes it.
    case invalid(String)
    case badPathPart(String)
    case leavesFolder(String)
    case expansionInCode(String)
    case ambiguousDate(String)
    case ambiguousNumber(String)
    case differentUnits(String, String)
    /// An ordering test sets the rows' values against one of another kind.
    case nothingCanPass(held: String, sample: String, wanted: String, kind: String)
    case notANumber(String, path: String, takesDates: Bool)
    case tooManyDigits(String, limit: Int)
    case badPattern(String, reason: String)
    case badRange(from: String, to: String)
    case rangeTooLong(limit: Int)

    package var wording: Wording {
        switch self {
        case .invalid(let text): Wording(text)
        case .leavesFolder(let path): "a row's field would lead out of the folder, to `\(path)`"
        case .expansionInCode(let what):
            Wording(
                "an expansion inside \(what) could change its meaning; pass the value as name=$.field or name:=$.field",
                advice: "In single quotes, $ is an ordinary character.")
        case .badPathPart(let text): "a part of the URL's path cannot be \(text.isEmpty ? "empty" : "`\(text)`")"
        case .ambiguousDate(let text): "`\(text)` is ambiguous as a date; it needs the year first, as in 2024-04-03"
        case .ambiguousNumber(let text):
            "`\(text)` is ambiguous as a number; it needs to be written with no comma or space, as in 1200.5"
        case .differentUnits(let first, let second):
            "`\(first)` and `\(second)` are in different units, so neither is larger"
        case .nothingCanPass(let held, let sample, let wanted, let kind):
            "the rows hold \(held) there, such as `\(sample.excerpt())`, and `\(wanted)` is \(kind), so none can pass"
        case .notANumber(let text, let path, let takesDates):
            Wording(
                "`\(path)` is `\(text.excerpt())`, which is not \(takesDates ? "a number or a date like the others" : "a number")",
                advice: "`where` can leave such rows out, and `add n = replace(price, '$', '')` can take a sign off.")
        case .tooManyDigits(let text, let limit):
            "`\(text.excerpt())` has digits more than \(limit.grouped) places from its decimal point"
        case .badPattern(let pattern, let reason): "`\(pattern)` is no regular expression: \(reason)"
        case .badRange(let first, let last): "`\(first)` and `\(last)` are not two whole numbers or two days"
        case .rangeTooLong(let limit): "a range has at most \(limit.grouped) rows"
        }
    }
}
