import JSON
import ModuleKit
import Platform
import Rendering
import Rows
import Text

/// Rows as a table with a place in it. Only the cells on the screen are ever formatted.
struct Grid {
    private static let sampleSize: Int = 200
    private static let widestColumn: Int = 60

    let batch: Batch
    let columns: [JSONPath]
    var rows: Scroll = .init()
    private(set) var column: Int = 0
    private var firstColumn: Int = 0
    /// They only grow, so that the table does not jump while it scrolls.
    private var widths: [Int]

    /// It keeps the column that `earlier` was in, if it has that.
    init(_ batch: Batch, after earlier: Grid? = nil) {
        self.batch = batch
        var sample = batch
        sample.rows = stride(from: 0, to: batch.rows.count, by: batch.rows.count / Self.sampleSize + 1).map {
            batch.rows[$0]
        }
        columns = sample.tableColumns(fitting: true)
        widths = columns.map { min($0.description.singleLine.width, Self.widestColumn) }
        column = columns.firstIndex { $0 == earlier?.path } ?? 0
    }

    var count: Int { batch.rows.count }
    var row: JSON? { count > 0 ? batch.rows[rows.position].json : nil }
    var path: JSONPath? { columns.isEmpty ? nil : columns[column] }
    var cell: JSON? { path.flatMap { row?[path: $0] } }

    mutating func move(by key: Key, page: Int) {
        rows.move(by: key, among: count, page: page)
        select(column: column + (key == .right ? 1 : key == .left ? -1 : 0))
    }

    mutating func select(column wanted: Int) { column = max(min(wanted, columns.count - 1), 0) }

    mutating func lines(width: Int, height: Int) -> [Frame.Line] {
        let visible = rows.visible(among: count, room: max(height - 1, 1))
        let margin = String(count).count + 1
        let shown = fitColumns(in: max(width - margin, 4), showing: visible)
        func line(_ number: String, look: (Int) -> Frame.Look, cell: (Int) -> JSON) -> Frame.Line {
            [(number.padded(to: margin - 1, alignedRight: true) + " ", .faint)]
                + shown.map { position, room in
                    let value = cell(position)
                    let text = value.screenText
                    // A part of a number is another number.
                    let fitted = value.kind == .number && text.width > room ? "…" : text.cut(to: room)
                    return (" " + fitted.padded(to: room, alignedRight: value.kind == .number) + " ", look(position))
                }
        }
        return [line("#", look: { _ in .heading }) { JSON(columns[$0].description) }]
            + visible.map { number in
                line(String(number + 1), look: { number == rows.position && $0 == column ? .selected : .plain }) {
                    batch.rows[number].shownJSON[path: columns[$0]]
                }
            }
    }

    /// The columns that have room, with their widths. The one that is selected is among them.
    private mutating func fitColumns(in room: Int, showing visible: Range<Int>) -> [(position: Int, width: Int)] {
        guard !columns.isEmpty else { return [] }
        firstColumn = max(min(firstColumn, column), column - room / 3)
        let near = firstColumn..<min(column + room / 3 + 1, columns.count)
        for position in near {
            let widest = visible.map { batch.rows[$0].shownJSON[path: columns[position]].screenText.width }.max() ?? 0
            widths[position] = max(widths[position], min(widest, Self.widestColumn), 1)
        }
        while firstColumn < column, widths[firstColumn...column].reduce(0, { $0 + $1 + 2 }) > room { firstColumn += 1 }
        var left = room
        return (firstColumn..<near.upperBound).compactMap { position in
            defer { left -= widths[position] + 2 }
            return left > 2 ? (position, min(widths[position], left - 2)) : nil
        }
    }
}
