import Checker
import Failures
import JSON
import ModuleKit
import Platform
import Rows
import Runtime
import SQLite
import Text

extension Verb {
    static let add: Verb = .init(
        name: "add", summary: "Add a field, from an SQL expression",
        notes: "The rest of the row, its card, its link and its place stay as they are. " + sqlNotes,
        usage: addUsage, parameters: [.sqlText], traits: [.takesSQL, .takesOnlyWords, .expandsItself, .reshapes],
        examples: [
            "nyt archive 2025 12 | add week = week(pub_date) | count by week", "range 1 3 | add half = value / 2",
        ],
        plan: { operands, _ in
            let (name, typed) = try assignment(in: TypedSQL(operands.call, mayBeQuoted: false))
            let query = try RowQuery(expression: typed.text, placeholders: typed.expansions.count, place: typed.place)
            return .transform { stage in
                let surroundings = try typed.surroundings(in: stage)
                guard !query.looksAtOtherRows else {
                    let rows = try await stage.input.take(.wholeList).collect()
                    let tables = try await query.gatherTables(in: stage, surroundings) { RowStream(rows) }
                    return .rows(try rows.adding(name, values: query.values(from: tables, in: surroundings)))
                }
                return .rows(try rowsWithField(name, from: query, in: surroundings, of: stage.input.take()))
            }
        })

    private static let addUsage: String = "add NAME = EXPRESSION"

    /// For an expression that needs no other row, so that a batch is let go before the next comes.
    private static func rowsWithField(
        _ name: String, from query: RowQuery, in surroundings: RowQuery.Surroundings, of input: RowStream
    ) -> RowStream {
        let columns = query.columns(in: surroundings)
        var rowsSeen = 0
        return input.settling(columns.map(\.column)).mapInParallel { batch in
            let rowsBefore = exchange(&rowsSeen, with: rowsSeen + batch.rows.count)
            return { [settled = Dictionary(uniqueKeysWithValues: columns.map { ($0, $1.current) })] in
                try batch.adding(
                    name, values: query.values(for: batch, by: settled, rowsBefore: rowsBefore, in: surroundings))
            }
        }
    }

    /// The field's name, and its expression.
    private static func assignment(in typed: TypedSQL) throws -> (name: String, expression: TypedSQL) {
        guard let match = typed.text.prefixMatch(of: /\s*(?:"([^"]+)"|([^\s=?"']+))\s*=(?=\s*[^\s=])/),
            let name = match.1 ?? match.2
        else { throw Failure(UsageProblem.wrongForm(usage: addUsage), at: typed.span) }
        var expression = typed
        expression.text = String(typed.text[match.range.upperBound...])
        expression.skipped += match.0.unicodeScalars.count
        return (String(name), expression)
    }
}

extension Batch {
    fileprivate func adding(_ name: String, values: Cells) throws -> Batch {
        let widened = try rows(setting: name) { position, builder in
            try MemoryBudget.check(addingIfLarge: values[position].bytes.count)
            builder.add(values[position])
        }
        var added = reshaped(widened, by: "add")
        added.provenance.isRecord = provenance.isRecord
        added.schema.add(typed: name)
        return added
    }
}
