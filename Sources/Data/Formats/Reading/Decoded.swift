import Failures
import JSON
import Rows
import Text

/// What a file or an answer held.
package struct Decoded: Sendable {
    package var rows: [JSON]
    /// Whether it was one value, not a list.
    package var isRecord: Bool = false
    /// The header of separated text, which is known even where no row follows it.
    package var header: [String]?
    /// The whole document, in which a path can find other rows.
    package var whole: JSON?
    /// What was passed over or renamed.
    package var notes: [String] = []
    /// What may have been read otherwise than it was meant, as warnings.
    package var doubts: [String] = []

    /// An array gives its elements as rows, and anything else is one record.
    package init(_ json: JSON) {
        isRecord = json.kind != .array
        rows = isRecord ? [json] : json.elements
        whole = json
    }

    package init(rows: [JSON]) { self.rows = rows }

    package var results: Results {
        var results = Results(records: rows, columns: (header ?? []).map(JSONPath.init(key:)))
        results.isRecord = isRecord
        results.ignoresCase = header != nil
        return results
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
    /// Names the file in which a decoder met an error.
    package init(decoding error: any Error, in path: String, at span: Span?) {
        switch error {
        case let error as DecodingMistake:
            let problem: SystemProblem = error.isPastLimit ? .pastLimit(error.message) : .malformed(error.message)
            self = Failure(problem, at: span).within(.file(path, line: error.line))
        case let error as JSONError:
            let reason = "\(error.summary) at column \(error.column)"
            let mistake = DecodingMistake(line: error.line, message: reason, isPastLimit: error.reason == .tooDeep)
            self.init(decoding: mistake, in: path, at: span)
        default:
            self.init(wrapping: error, at: span)
        }
    }
}
