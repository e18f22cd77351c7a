import Checker
import Failures
import JSON
import Rows
import Runtime
import SQLite
import Text

extension Verb {
    static let add: Verb = .init(
        name: "add", summary: "Add a field, from an SQL expression",
        notes: "The rest of the row, its card, its link and its place stay as they are. " + sqlNotes,
        usage: addUsage, parameters: [.sqlText],
        traits: [.takesSQL, .takesOnlyWords, .expandsItself, .makesResults, .openToAssistants],
        examples: [
            "nyt archive 2025 12 | add week = week(pub_date) | count by week", "range 1 3 | add half = value / 2",
        ],
        check: { operands, _ in _ = try assignment(in: TypedSQL(operands.call, mayBeQuoted: false)) },
        action: .transform { stage in
            // Whether a column is numeric depends on every row.
            let results = try await stage.input.all()
            let (name, typed) = try assignment(
                in: TypedSQL(stage.call, mayBeQuoted: false),
                rowNumber: RowNumber.name(beside: results.allKeys.map(\.description)))
            var values = [JSON?](repeating: nil, count: results.rows.count)
            let columns = try await RowQuery(typed, in: stage) { RowStream(results) }.run { _, row in
                if let number = row.first?.int, values.indices.contains(number - 1) { values[number - 1] = row.last }
            }
            guard columns.count == 2, !values.contains(where: { $0 == nil }) else {
                throw Failure(SQLProblem.notOneValuePerRow, at: typed.span)
            }
            let rows = try zip(results.rows, values).map { row, value in
                try Task.checkCancellation()
                return row.setting(name, to: value ?? .null)
            }
            var added = results.reshaped(rows, by: "add")
            added.isRecord = results.isRecord
            added.addColumn(name)
            return .rows(added)
        })

    private static let addUsage: String = "add NAME = EXPRESSION"

    /// The field's name, and the query that gives each row's number and value.
    private static func assignment(in typed: TypedSQL, rowNumber: String = "rowid") throws -> (
        name: String, query: TypedSQL
    ) {
        guard let match = typed.text.prefixMatch(of: /\s*(?:"([^"]+)"|([^\s=?"']+))\s*=(?=\s*[^\s=])/),
            let name = match.1 ?? match.2
        else {
            throw Failure(UsageProblem.wrongForm(usage: addUsage), at: typed.span)
        }
        if let last = typed.text.trimmed.last, "+-*%<>=|,(".contains(last), !typed.text.contains("--") {
            throw Failure(SQLProblem.rejected("the expression ends at `\(last)`"), at: typed.span)
        }
        let start = "SELECT \(rowNumber), ("
        var query = typed
        query.text = start + typed.text[match.range.upperBound...] + "\n) FROM rows"
        query.shift = start.unicodeScalars.count - match.0.unicodeScalars.count
        return (String(name), query)
    }
}
