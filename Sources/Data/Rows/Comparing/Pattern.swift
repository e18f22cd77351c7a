import Failures

/// A regular expression that a user typed.
package struct Pattern {
    private let regex: Regex<AnyRegexOutput>

    package init(_ text: String) throws {
        do {
            // A line break of two scalars, or a letter with a mark, must not hide what is in it.
            regex = try Regex(text).matchingSemantics(.unicodeScalar).wordBoundaryKind(.simple)
        } catch {
            throw Failure(ValueProblem.badPattern(text, reason: "\(error)"))
        }
    }

    package func isFound(in text: String) -> Bool { (try? regex.firstMatch(in: text)) != nil }

    /// The first group of the first match, or the whole match if the pattern has no group.
    package func firstGroup(in text: String) -> String? {
        guard let output = (try? regex.firstMatch(in: text))?.output else { return nil }
        return output[output.count > 1 ? 1 : 0].substring.map(String.init)
    }
}
