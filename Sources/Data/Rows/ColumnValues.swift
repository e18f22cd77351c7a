import JSON
import Values

/// One column's values in some rows: one for most rows, and one for each element where the path reaches an array.
///
/// A value that is missing is null.
package struct ColumnValues: Sendable {
    package let cells: Cells
    /// Whether the path reaches an array in any row. If not, there is one cell for each row.
    package private(set) var hasLists: Bool = false

    /// For each row, where its cells end, and whether they are an array's.
    private var rows: [(end: Int, isList: Bool)] = []

    /// - Parameter isInSheet: Whether a cell's text may be the JSON of an array.
    init(at path: JSONPath, in source: [Row], isInSheet: Bool) {
        cells = Cells(expectedCount: source.count)

        rows.reserveCapacity(source.count)
        var start = 0
        for position in source.indices {
            var isList = cells.append(valuesAt: path, in: source[position].json)
            if !isList, cells.endIndex == start {
                cells.append(Cell.null)
            } else if !isList, isInSheet, let array = cells[start].speltArray {
                cells.removeLast()
                array.elements.forEach(cells.append)
                isList = true
            }
            start = cells.endIndex
            hasLists = hasLists || isList
            rows.append((start, isList))
        }
    }

    /// Where a row's values stand in ``cells``.
    package func positions(inRow row: Int) -> Range<Int> {
        (row == 0 ? 0 : rows[row - 1].end)..<rows[row].end
    }

    /// A row's value, unless an array is on the way or at the end.
    package func lone(inRow row: Int) -> Cell? {
        let (end, isList) = rows[row]
        return isList ? nil : cells[end - 1]
    }

    /// A row's value, or its array's first element.
    package func first(inRow row: Int) -> Cell { positions(inRow: row).first.map { cells[$0] } ?? .null }
}

extension Cell {
    /// A sheet holds an array as its JSON.
    var speltArray: JSON? { kind == .string && bytes.first == UInt8(ascii: "[") ? JSON(container: bytes) : nil }
}

extension JSON {
    var speltArray: JSON? { kind == .string ? withCell(\.speltArray) : nil }
}
