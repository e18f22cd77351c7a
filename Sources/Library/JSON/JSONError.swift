/// Why some bytes are not JSON.
public struct JSONError: Error, Equatable, CustomStringConvertible {
    package enum Reason: Sendable { case cutShort, unexpectedByte, notUTF8, tooDeep, tooLarge }

    package let reason: Reason
    /// The line of the fault, from 1.
    public let line: Int
    /// The byte of the fault within its line, from 1.
    public let column: Int

    package var summary: String {
        switch reason {
        case .cutShort: "the JSON is cut short"
        case .unexpectedByte: "the text is not valid JSON"
        case .notUTF8: "the text is not UTF-8"
        case .tooDeep: "the JSON is nested deeper than \(JSON.maximumDepth) levels"
        case .tooLarge: "the JSON is larger than 2 GB"
        }
    }

    /// The fault and its place.
    public var description: String { "\(summary) (line \(line), column \(column))" }
}
