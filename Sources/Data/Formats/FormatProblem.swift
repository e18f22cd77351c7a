import Failures
import JSON
import Platform
import Text

/// Bytes that are not what their format asks for, or rows that a file cannot take.
package enum FormatProblem: Problem, Equatable {
    case notInEncoding(String)
    case malformedAnswer(mediaType: String, reason: String)
    case noRows(at: String)
    case noPlaces
    case addingBelowTotals
    /// What keeps the file from being added to in place.
    case cannotAdd(to: String)
    case keyNotSaved(String)

    package var status: ExitStatus { if case .malformedAnswer = self { .noAnswer } else { .mistake } }

    package var wording: Wording {
        switch self {
        case .notInEncoding(let name):
            Wording(
                "the text is not \(name.excerpt().uppercased())",
                advice: "Name its encoding, as in --encoding windows-1252 or --encoding shift_jis.")
        case .malformedAnswer(let mediaType, let reason):
            "the answer cannot be read as \(mediaType.excerpt(80)): \(reason)"
        case .noRows(let path): "the answer has no rows at `\(path)`"
        case .noPlaces: "no row has a place to put on a map"
        case .addingBelowTotals:
            Wording(
                "there is a row of totals, which new rows would make wrong",
                advice: "Take it out first; `load FILE | save FILE` does that.")
        case .cannotAdd(let what):
            Wording(
                "nothing can be added to \(what)",
                advice: "`load FILE | save OTHER` makes a plain copy that takes rows.")
        case .keyNotSaved(let path):
            Wording(
                "`\(path)`, which tells the rows apart, is not among the columns that are saved",
                advice: "`fields` can add it.")
        }
    }
}

/// A mistake at a line of some text.
package struct DecodingMistake: Error, Equatable, CustomStringConvertible {
    package let line: Int
    package let message: String
    /// Whether the text is well formed, but larger or deeper than is read.
    package var isPastLimit: Bool = false

    package var description: String { "\(message) (line \(line))" }
}

extension Failure {
    /// Names the file in which a reader met an error.
    package init(decoding error: any Error, in path: String) {
        switch error {
        case let error as DecodingMistake:
            let problem: SystemProblem = error.isPastLimit ? .pastLimit(error.message) : .malformed(error.message)
            self = Failure(problem).within(.file(path, line: error.line))
        case let error as JSONError where error.reason == .notUTF8:
            self = Failure(FormatProblem.notInEncoding("utf-8")).within(.file(path, line: error.line))
        case let error as JSONError:
            let reason = "\(error.summary) at column \(error.column)"
            self.init(
                decoding: DecodingMistake(line: error.line, message: reason, isPastLimit: error.reason == .tooDeep),
                in: path)
        case let fault as Gzip.Fault:
            let isPastLimit = if case .tooLarge = fault { true } else { false }
            let problem: SystemProblem = isPastLimit ? .pastLimit(fault.description) : .malformed(fault.description)
            self = Failure(problem).within(.file(path))
        case let failure as Failure where failure.problem is FormatProblem && failure.contexts.isEmpty:
            self = failure.within(.file(path))
        default:
            self.init(wrapping: error)
        }
    }

    package static func naming<Result>(_ path: String, _ body: () throws -> Result) throws -> Result {
        do { return try body() } catch { throw Failure(decoding: error, in: path) }
    }
}
