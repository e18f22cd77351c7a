import JSON
import Language
import ModuleKit

extension Verb {
    static let assert: Verb = .init(
        name: "assert", summary: "Fail unless a test holds",
        notes:
            "It compares as `where` does, and the word count on the left is the number of rows. "
            + "It is silent when the test holds; "
            + "otherwise it says what it saw, and the status is 1.",
        usage: "assert count|VALUE OP VALUE",
        parameters: [.operand("test", .text(suggesting: ["count"]), "Two values and an operator", .repeatable)],
        traits: [.takesOnlyWords, .expandsItself],
        examples: ["github search users tom | assert count > 0", "assert $1.type = User"],
        check: { operands, _ in _ = try Comparison(operands.call) },
        action: .run { operands, context in
            let comparison = try Comparison(operands.call)
            let isCount = comparison.left.keyword?.lowercased() == "count"
            let left = isCount ? String(try context.resultsSoFar().rows.count) : try context.expand(comparison.left)
            let right = try context.expand(comparison.right)
            // A field that is an array expands to its JSON, and passes if any element does.
            let array =
                comparison.left.expansions.isEmpty
                ? nil : (try? JSON(parsing: left)).flatMap { $0.kind == .array ? $0.elements : nil }
            guard try !holds(array ?? [JSON(left)], comparison.operator, right, in: context.session) else { return }
            let seen = isCount ? "the count is \(left)" : "saw '\(left)'"
            throw Failure(
                .failure,
                "assertion failed: \(seen), wanted \(comparison.operator.rawValue) \(isCount ? right : "'\(right)'")",
                at: comparison.left.span)
        })

    /// A condition knows a whole day only on its right, so one on the left changes sides.
    private static func holds(_ left: [JSON], _ test: Comparison.Operator, _ right: String, in session: Session) throws
        -> Bool
    {
        guard left.count == 1, let text = left[0].scalar, let mirrored = test.mirrored, ExactNumber(right) == nil,
            (try? Day(text, today: session.today)) != nil, (try? Day(right, today: session.today)) == nil
        else { return try Condition(test, right, session: session).holds(for: left) }
        return try Condition(mirrored, text, session: session).holds(for: [JSON(right)])
    }
}
