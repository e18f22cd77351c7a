import Failures
import JSON
import ModuleKit
import Text
import Time
import Values

/// A path that the user typed, and how its cells are read. Both are settled by the first batches that can tell.
///
/// A path is a mistake only if no batch has it, so that cannot be known before the end.
package final class Column {
    /// As it was typed, until a batch shows it to be a heading in another letter case.
    package private(set) var path: JSONPath
    package let span: Span?
    /// Whether a row has had it, or the command declares it.
    package private(set) var isKnown: Bool = false
    package private(set) var reading: Reading
    /// Whether a key matches in any letter case, as is usual in SQL.
    package var matchesAnyCase: Bool = false
    /// `nil` for a column whose cells are only passed on.
    private var survey: Survey?
    private var isInSheet: Bool = false
    /// The first batch with rows that should have had it, for suggesting another.
    private var batchWithout: Batch?

    package init(_ path: JSONPath, at span: Span?, survey: Survey? = nil) {
        self.path = path
        self.span = span
        self.survey = survey
        reading = survey?.reading ?? Reading(zone: .utc)
    }

    /// Whether rows can be worked on, without waiting for what later ones show.
    var isSettled: Bool { isKnown && survey?.isInDoubt != true }

    package func respell(as text: String) { path = JSONPath(text) }

    package func look(at batch: Batch) {
        if !isKnown { findPath(in: batch) }
        guard isKnown, var survey, survey.wantsCells else { return }
        for row in batch.rows where survey.wantsCells { forEachValue(in: row.json) { survey.take($0) } }
        survey.settle(path, by: batch.schema.sources)
        self.survey = survey
        reading = survey.reading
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

    private func findPath(in batch: Batch) {
        isInSheet = batch.schema.holdsOnlyText(at: path)
        if let known = batch.knownPath(path, inAnyCase: matchesAnyCase) {
            (path, isKnown, batchWithout) = (known, true, nil)
        } else if batchWithout == nil, !batch.mayLack(path.description) {
            batchWithout = batch
        }
    }

    /// A row's value, and null where it has none. A sheet holds an array as its JSON, which is that array again here.
    package func cell(in row: JSON) -> JSON {
        let value = row[path: path]
        return isInSheet ? value.speltArray ?? value : value
    }

    /// Visits the row's one value, or each element of the arrays that the path reaches.
    package func forEachValue(in row: JSON, _ visit: (JSON) throws -> Void) rethrows {
        guard let plain = path.plainValue(in: row) else { return try path.values(in: row).forEach(visit) }
        let value = isInSheet ? plain.speltArray ?? plain : plain
        guard value.kind == .array else { return try visit(value) }
        try value.elements.forEach(visit)
    }

    /// The row's value, unless an array is on the way or at the end.
    package func lone(in row: JSON) -> JSON? {
        guard let value = path.plainValue(in: row), value.kind != .array else { return nil }
        return isInSheet && value.speltArray != nil ? nil : value
    }

    package func appendKey(of cell: JSON, to key: inout [UInt8], acrossSources: Bool = false) {
        cell.withCell { reading.appendKey(of: $0, to: &key, acrossSources: acrossSources) }
    }
}

extension JSON {
    var speltArray: JSON? {
        guard kind == .string else { return nil }
        return withCell { $0.bytes.first == UInt8(ascii: "[") ? JSON(container: $0.bytes) : nil }
    }
}
