import Checker
import Failures
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let `where`: Verb = .init(
        name: "where", summary: "Keep the rows that pass a test",
        notes:
            "The operators are = != < <= > >=; ~ and !~ for \"contains\" in any letter case; `matches` with a regular "
            + "expression; and `in` and `not in` with a,b,c, in quotes if it has spaces, or a kept column, $mine.login. `and` binds tighter than `or`. "
            + "Numbers compare exactly, also in strings; one in quotes, or with a leading zero, is text. Dates compare as dates; one with no time is that whole local "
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
        plan: { operands, _ in
            let alternatives = try Comparison.alternatives(in: operands.call)
            return .transform { stage in
                let tests = try alternatives.map { try $0.map { try RowTest($0, in: stage) } }
                return .rows(filter(try stage.input.take(), by: tests, in: stage))
            }
        })

    private static func filter(_ input: RowStream, by tests: [[RowTest]], in stage: Invocation) -> RowStream {
        var rowsBefore = 0
        return input.settling(tests.joined().flatMap(\.columns)).filtered(
            by: "where", in: stage, showing: tests.joined().map(\.column)
        ) { batch in
            for test in tests.joined() { try test.prepare() }
            defer { rowsBefore += batch.rows.count }
            var isKept = Array(repeating: false, count: batch.rows.count)
            // A test is tried only on the rows that those before it have left undecided.
            for alternative in tests {
                let passing = try alternative.reduce(batch.rows.indices.filter { !isKept[$0] }) {
                    try $1.passing($0, in: batch, rowsBefore: rowsBefore)
                }
                for position in passing { isKept[position] = true }
            }
            return batch.rows.indices.filter { isKept[$0] }.map { batch.rows[$0] }

        }
    }
}
