import Checker
import JSON
import ModuleKit
import Rows
import Runtime
import Values

extension Verb {
    static let unique: Verb = .init(
        name: "unique", summary: "Keep the first row for each value",
        parameters: [.operand("path", .path, "What must differ", [.required, .repeatable])], traits: .reshapes,
        examples: ["github repos mira-example | unique language"],
        action: .transform { stage in
            let columns = stage.columns("path")
            var seen = KeyIndex()
            let rows = try stage.input.take().settling(columns).map { batch in
                let settled = columns.map(\.current)
                let tuples = Tuples(
                    columns: settled.map { $0.cells(in: batch) }, rows: Array(batch.rows.indices), keyedBy: settled)
                var (known, firsts) = (seen.count, [Row]())
                for (position, number) in seen.insert(tuples.keys).enumerated() where number == known {
                    firsts.append(batch.rows[position])
                    known += 1
                }
                return try batch.keeping(firsts, by: "unique")
            }
            return .rows(rows)
        })
}
