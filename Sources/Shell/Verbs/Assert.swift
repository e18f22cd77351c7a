import JSON
import ModuleKit

extension Verb {
    static let assert: Verb = Verb(
        name: "assert", summary: "Fail unless a test holds",
        notes:
            "It compares as `where` does, and the word count on the left is the number of rows. It is silent when the test holds; "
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
            guard try !Condition(comparison.operator, right, session: context.session).holds(for: array ?? [JSON(left)])
            else { return }
            let seen = isCount ? "the count is \(left)" : "saw '\(left)'"
            throw Failure(
                .failure,
                "assertion failed: \(seen), wanted \(comparison.operator.rawValue) \(isCount ? right : "'\(right)'")",
                at: comparison.left.span)
        })
}
