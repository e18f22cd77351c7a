import JSON
import Text
import Values

/// A ``Column`` as far as it has been settled, which any core can read rows by.
package struct SettledColumn: Sendable {
    package enum Presence: Sendable {
        /// There have been no rows that could show that the path is wrong.
        case open
        /// A row has had it, or the command declares it.
        case known
        case missing
    }

    /// As it was typed, until a batch shows it to be a heading in another letter case.
    package internal(set) var path: JSONPath
    package let span: Span?
    package internal(set) var reading: Reading
    package internal(set) var presence: Presence = .open
    var isInSheet: Bool = false

    /// A row's value, and null where it has none. A sheet holds an array as its JSON, which is that array again here.
    package func cell(in row: JSON) -> JSON {
        let value = row[path: path]
        return isInSheet ? value.speltArray ?? value : value
    }

    /// Each row's ``cell(in:)``.
    package func cells(in batch: Batch) -> Cells {
        let values = values(in: batch)
        guard values.hasLists else { return values.cells }
        let cells = Cells(expectedCount: batch.rows.count)
        for row in batch.rows { cells.append(cell(in: row.json)) }
        return cells
    }

    /// Each row's value, or each element of the arrays that the path reaches.
    package func values(in batch: Batch) -> ColumnValues {
        batch.extracted[path] ?? ColumnValues(at: path, in: batch.rows, isInSheet: isInSheet)
    }
}
