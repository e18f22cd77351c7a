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
            var (seen, key) = (KeyIndex(), [UInt8]())
            let rows = try stage.input.take().settling(columns).map { batch in
                let firsts = batch.rows.filter { row in
                    key.removeAll(keepingCapacity: true)
                    for column in columns {
                        column.appendKey(of: column.cell(in: row.json), to: &key)
                        key.endKeyPart()
                    }
                    return seen.insert(key).isNew
                }
                return batch.reshaped(firsts, by: "unique")
            }
            return .rows(rows)
        })
}
