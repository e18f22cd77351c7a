import Checker
import Failures
import JSON
import ModuleKit
import Rows
import Runtime

extension RowStream {
    /// The rows that `pass` keeps. If it keeps none, a person or an assistant is shown the values that were there.
    func filtered(
        by verb: String, in stage: Invocation, showing columns: [Column], pass: @escaping (Batch) throws -> [Row]
    ) -> RowStream {
        var (seen, passed) = (0, 0)
        var samples = columns.prefix(3).map(ValueSample.init)
        let explains = stage.isLast && (stage.notices.isAtPrompt || stage.settings.servesAssistants)
        return map { batch in
            let rows = try pass(batch)

            (seen, passed) = (seen + batch.rows.count, passed + rows.count)
            if explains, passed == 0 { for position in samples.indices { samples[position].take(batch) } }
            return try batch.keeping(rows, by: verb)
        }
        .watched { _ in
            guard explains, seen > 0, passed == 0 else { return }
            let problem = VerbProblem.noRowPasses(of: seen, values: samples.compactMap(\.sentence))
            guard stage.notices.isAtPrompt else { return stage.notices.noteAfterOutput(problem.sentence) }
            throw Failure(problem)
        }
    }
}

/// The commonest values in a column's first rows.
private struct ValueSample {
    private static let rowLimit: Int = 2000
    private static let shownLimit: Int = 8

    private let column: Column
    private var values: [String] = []

    init(_ column: Column) { self.column = column }

    mutating func take(_ batch: Batch) {
        let rows = Batch(Array(batch.rows.prefix(max(Self.rowLimit - values.count, 0))))
        values += column.values(in: rows).cells.map { $0.kind == .null ? "null" : $0.json.glance.excerpt(30) }
    }

    var sentence: String? {
        let counts = Dictionary(values.map { ($0, 1) }, uniquingKeysWith: +)
        let commonest = values.distinct().sorted { counts[$0] ?? 0 > counts[$1] ?? 0 }.map { $0.isEmpty ? "''" : $0 }
        let more = commonest.count > Self.shownLimit ? " and more" : ""
        return commonest.prefix(Self.shownLimit).map(\.self).joinedIfAny(", ").map {
            "`\(column.path)` has \($0)\(more)."
        }
    }
}
