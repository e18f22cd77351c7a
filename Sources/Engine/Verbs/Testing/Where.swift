import Checker
import Failures
import JSON
import Language
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let `where`: Verb = .init(
        name: "where", summary: "Keep the rows that pass a test",
        notes:
            "The operators are = != < <= > >=; ~ and !~ for \"contains\" in any letter case; `matches` with a regular "
            + "expression; and `in` and `not in` with a,b,c, in quotes if it has spaces, or a kept column, $mine.login. `and` binds tighter than `or`. "
            + "Numbers compare exactly, also in strings. Dates compare as dates; one with no time is that whole local "
            + "day, and 2025-01 that whole month. What is missing, null or \"\" equals '' and passes no ordering test; an "
            + "unquoted null matches what is null or missing. $.PATH is another field of the row. An array passes if any "
            + "element does, and passes a negation if no element passes its opposite.",
        usage: "where PATH OP VALUE [and|or …]", parameters: [.test],
        traits: [.reshapes, .takesOnlyWords, .expandsItself, .expandsPerRow],
        examples: [
            "github repos mira-example | where stargazers_count >= 100",
            "nyt search congress | where headline.main ~ senate or word_count > 1200",
            "github repos mira-example | where language in Go,Shell,null",
        ],
        check: { operands, _ in _ = try Comparison.alternatives(in: operands.call) },
        action: .transform { stage in
            let tests = try Comparison.alternatives(in: stage.call).map { try $0.map { try RowTest($0, in: stage) } }
            var watches = tests.joined().map(KindWatch.init)
            let rows = try stage.input.take().map(needing: tests.joined().flatMap(\.paths)) { page in
                var passed = try page.rows.filter { row in
                    try Task.checkCancellation()
                    return try tests.anyHolds { try $0.holds(for: row) }
                }
                for position in watches.indices { try watches[position].look(at: page, notices: stage.notices) }
                for test in tests.joined() where test.condition?.wantsElements == true {
                    test.path.warnOfArrayAsText(sampling: page, to: stage.notices)
                }
                // A few rows should not keep every page of a long list in memory.
                if !page.isLast, passed.count < page.rows.count / 4 { passed = passed.map(\.detached) }
                return page.reshaped(passed, by: "where")
            }
            return .rows(rows)
        })
}

/// Notices a test that no row could pass, because all values are of another kind than its right side.
private struct KindWatch {
    private let test: RowTest
    private var hasSeenSameKind: Bool = false
    private var sample: JSON?

    init(_ test: RowTest) { self.test = test }

    mutating func look(at page: Results, notices: Notices) throws {
        guard !hasSeenSameKind, let condition = test.condition, condition.needsKind else { return }
        for value in page.rows.lazy.flatMap({ [path = test.path.path] in path.values(in: $0.json) }) {
            guard let isSuited = condition.suits(value) else { continue }
            guard !isSuited else { return hasSeenSameKind = true }
            sample = sample ?? value.detached
        }
        guard page.isLast, let sample else { return }
        let failure = Failure(condition.mismatch(with: sample), at: test.comparison.right.span)
        guard !condition.isMismatchUserError else { throw failure }
        notices.warn(failure.message)
    }
}
