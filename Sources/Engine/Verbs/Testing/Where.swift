import Checker
import Failures
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let `where`: Verb = .init(
        name: "where", summary: "Keep the rows that pass a test",
        notes: """
            The tests are = != < <= > >=, ~ and !~ for "contains", `matches REGEX`, and `in a,b,c` or `not in $kept.path`. \
            `and` binds tighter than `or`. $.PATH is another field of the row.

            Numbers compare as numbers and dates as dates, so `= 2025-01` is that whole month. A number in quotes is text. \
            `= null` finds what is null or missing, and `= ''` also what is empty. `tags = x` keeps a row if any of its tags \
            is x, and `tags != x` if none is.
            """,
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
