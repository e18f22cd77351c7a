import Checker
import Failures
import Language
import ModuleKit
import Rows
import Text
import Values

/// `LEFT OP RIGHT`, with or without spaces around the operator.
package struct Comparison: Sendable {
    private static let marks: String = "=!<>~"
    /// What people who know other languages will try.
    private static let lookalikes: [String: Operator] = [
        "===": .equal, "is": .equal, "eq": .equal, "<>": .notEqual, "ne": .notEqual, "=>": .atLeast, "=<": .atMost,
        "gt": .greater, "lt": .less, "=~": .matches, "~=": .contains, "contains": .contains, "like": .contains,
        "has": .contains, "regexp": .matches,
    ]

    let left: Word
    package let `operator`: Operator
    package let right: Word

    /// A call's comparisons. The outer list is joined by `or`, and each inner one by `and`.
    package static func alternatives(in call: Call) throws -> [[Comparison]] {
        var rest = call.operandWords[...]
        var alternatives = [[try Comparison(takenFrom: &rest, of: call)]]
        while let joint = rest.popFirst() {
            let word = joint.keyword?.lowercased()
            guard word == "and" || word == "or" else {
                throw Failure(
                    UsageProblem.extraValue(verb: call.name), at: joint.span, suggestion: word == "&&" ? "and" : nil)
            }
            guard !rest.isEmpty else { throw Self.missingComparison(in: call, at: joint.span) }
            if word == "or" { alternatives.append([]) }
            alternatives[alternatives.count - 1].append(try Comparison(takenFrom: &rest, of: call))
        }
        return alternatives
    }

    private init(takenFrom words: inout ArraySlice<Word>, of call: Call) throws {
        guard let (left, mark) = Self.takeSpacedOperator(from: &words) ?? Self.takeAttachedOperator(from: &words) else {
            throw Self.missingComparison(in: call, at: words.covering ?? call.span)
        }
        if left.bare.hasPrefix("("), !left.bare.contains(")") { throw Failure(UsageProblem.noBrackets, at: left.span) }
        let spelling = mark.text.lowercased()
        guard let known = spelling == "==" ? .equal : Operator(rawValue: spelling) else {
            let names = Operator.allCases.map(\.rawValue)
            throw Failure(
                UsageProblem.unknownOperator(mark.text, among: names), at: mark.span,
                suggestion: Self.lookalikes[spelling]?.rawValue ?? names.nearest(to: spelling))
        }
        guard let right = words.popFirst() else {
            throw Failure(UsageProblem.missingValue(after: mark.text), at: mark.span)
        }
        if known == .matches, let pattern = right.literal {
            do { _ = try Pattern(pattern) } catch { throw Failure(wrapping: error, at: right.span) }
        }
        self.left = left
        self.operator = known
        self.right = right
    }

    /// `a >= 5` and `a not in b`. Leaves the right side in `words`.
    private static func takeSpacedOperator(from words: inout ArraySlice<Word>) -> (Word, (text: String, span: Span))? {
        let first = Array(words.prefix(4))
        guard first.count >= 3, var text = first[1].keyword else { return nil }
        let isAllMarks = text.allSatisfy(marks.contains)
        guard isAllMarks || (first[0].split(at: marks) == nil && !text.contains(where: marks.contains)) else {
            return nil
        }
        words = words.dropFirst(2)
        if text.lowercased() == "not", first[2].keyword?.lowercased() == "in" {
            text = Operator.notAmong.rawValue
            words = words.dropFirst()
        }
        return (first[0], (text, first[1].span))
    }

    /// `a>=5`, `a>= 5` and `a >=5`. Leaves the right side in `words`.
    private static func takeAttachedOperator(from words: inout ArraySlice<Word>) -> (Word, (text: String, span: Span))?
    {
        let first = Array(words.prefix(2))
        guard let position = first.firstIndex(where: { $0.split(at: marks) != nil }),
            let pieces = first[position].split(at: marks),
            pieces.left.parts.isEmpty == (position == 1)
        else { return nil }
        words = (pieces.right.parts.isEmpty ? [] : [pieces.right.unquoted]) + words.dropFirst(position + 1)
        return (position == 0 ? pieces.left : first[0], (pieces.mark, first[position].span))
    }

    private static func missingComparison(in call: Call, at span: Span?) -> Failure {
        Failure(UsageProblem.needsComparison(verb: call.name, usage: call.verb?.fullUsage ?? ""), at: span)
    }
}

extension Parameter {
    static let test: Parameter = .operand("test", .path, "Comparisons, with `and` or `or` between them", .repeatable)
}

extension Array {
    /// For alternatives of tests: whether all the tests of any one hold.
    func anyHolds<Test>(_ holds: (Test) throws -> Bool) rethrows -> Bool where Element == [Test] {
        try contains { try $0.allSatisfy(holds) }
    }
}
