import Failures
import JSON
import Text
import Time
import Values

/// A path that the user typed, and how its cells are read. Both are settled by the first batches that can tell.
///
/// A path is a mistake only if no batch has it, so that cannot be known before the end.
package final class Column {
    /// What is known of it so far.
    package private(set) var current: SettledColumn
    /// Whether a key matches in any letter case, as is usual in SQL.
    package var matchesAnyCase: Bool = false
    /// `nil` for a column whose cells are only passed on.
    private var survey: Survey?
    /// The first batch with rows that should have had it, for suggesting another.
    private var batchWithout: Batch?

    package init(_ path: JSONPath, at span: Span?, survey: Survey? = nil) {
        self.survey = survey
        current = SettledColumn(path: path, span: span, reading: survey?.reading ?? Reading(zone: .utc))
    }

    package var path: JSONPath { current.path }
    package var span: Span? { current.span }
    package var reading: Reading { current.reading }
    package var isKnown: Bool { current.presence == .known }

    /// Whether a verb reads its cells.
    var isRead: Bool { survey != nil }

    /// Whether rows can be worked on, without waiting for what later ones show.
    var isSettled: Bool { isKnown && survey?.isInDoubt != true }

    package func cell(in row: JSON) -> JSON { current.cell(in: row) }
    package func values(in batch: Batch) -> ColumnValues { current.values(in: batch) }

    package func respell(as text: String) { current.path = JSONPath(text) }

    package func look(at batch: Batch) {
        findPath(in: batch)
        guard isKnown, survey?.wantsCells == true else { return }
        survey?.take(values(in: batch).cells)
        settleReading(by: batch.schema.sources)
    }

    /// Settles the reading by the whole value of every row.
    package func look(at cells: Cells, from sources: [NotationSource]) {
        guard isKnown, var survey else { return }
        for position in cells.indices where survey.wantsCells {
            let cell = cells[position]
            if let array = cell.kind == .array ? cell.json : current.isInSheet ? cell.speltArray : nil {
                for element in array.elements { survey.take(element) }
            } else {
                survey.take(cell)
            }
        }
        self.survey = survey
        settleReading(by: sources)
    }

    package func findPath(in batch: Batch) {
        guard !isKnown else { return }
        current.isInSheet = batch.schema.holdsOnlyText(at: path)
        if let known = batch.knownPath(path, inAnyCase: matchesAnyCase) {
            (current.path, current.presence, batchWithout) = (known, .known, nil)
        } else if batchWithout == nil, !batch.mayLack(path.description) {
            (current.presence, batchWithout) = (.missing, batch)
        }
    }

    /// Throws if there were rows, and none had the path.
    package func checkIsKnown() throws {
        if let batchWithout { throw batchWithout.unknownPath(path.description, at: span) }
    }

    /// Settles it by rows that are all at hand.
    @discardableResult
    package func settled(by batch: Batch) throws -> Column {
        look(at: batch)
        try checkIsKnown()
        return self
    }

    private func settleReading(by sources: [NotationSource]) {
        survey?.settle(path, by: sources)
        current.reading = survey?.reading ?? reading
    }
}
