import Essentials
import Formats
import JSON
import ModuleKit
import Platform
import Rows
import Text

/// Rows as aligned columns. On a terminal they are cut to fit; elsewhere every cell is whole.
package struct Table {
    /// What later rows must keep to, if they are to line up under these.
    struct Layout {
        let paths: [JSONPath]
        let widths: [Int]
    }

    private struct Column {
        let path: JSONPath
        let title: String
        var cells: [String]
        var isNumeric: Bool
        var width: Int = 0

        /// Numbers are never cut: a part of one is another number.
        var leastWidth: Int { min(width, max(isNumeric ? cells.lazy.map(\.width).max() ?? 0 : 0, 16)) }

        /// What a usual cell takes. One long cell should not win room from the other columns.
        var need: Int {
            // What is the same in every row tells none from another.
            guard cells.count < 3 || cells.contains(where: { $0 != cells[0] }) else { return 1 }
            let widths = cells.prefix(200).map(\.width).filter { $0 > 0 }.sorted()
            return widths.isEmpty ? 1 : min(widths[widths.count / 2], 60)
        }

        mutating func measure(withTitle: Bool) {
            width = cells.reduce(withTitle ? title.width : 0) { max($0, $1.width) }
        }
    }

    private static let gap: String = "  "
    private static let shortestHeading: Int = 8
    /// Off a terminal, a longer cell sticks out instead of widening every row.
    private static let widestPadding: Int = 200

    private var columns: [Column]
    private let rows: [Row]
    private let firstNumber: Int?
    private let hasHeader: Bool
    private let style: Style
    /// The titles of the columns that did not fit.
    package private(set) var hiddenColumns: [String] = []

    /// With no `firstNumber`, rows are not numbered.
    init(
        rows: [Row], columns paths: [JSONPath], firstNumber: Int?, hasHeader: Bool, style: Style,
        continuing earlier: Layout? = nil, keepsHeadings: Bool = false
    ) {
        self.rows = rows
        self.firstNumber = firstNumber
        self.hasHeader = hasHeader
        self.style = style
        // No terminal has room for more columns than half its width.
        let considered = paths.prefix(style.width.map { max($0 / 2, 1) } ?? .max)
        hiddenColumns = paths.dropFirst(considered.count).map(\.description)
        columns = considered.map { Column(path: $0, title: $0.description.singleLine, cells: [], isNumeric: true) }
        let reader = CellReader(Array(considered))
        for row in rows {
            for (position, value) in reader.cells(of: row.shownJSON).enumerated() {
                if value.kind != .number, !value.isEmpty { columns[position].isNumeric = false }
                columns[position].cells.append(style.width == nil ? value.glance.singleLine : value.screenText)
            }
        }
        for position in columns.indices {
            columns[position].measure(withTitle: hasHeader)
            columns[position].width = max(columns[position].width, earlier?.widths[position] ?? 0)
        }
        if let width = style.width {
            fit(to: width - (firstNumber == nil ? 0 : numberWidth + Self.gap.count), keepsHeadings: keepsHeadings)
        }
    }

    var layout: Layout { Layout(paths: columns.map(\.path), widths: columns.map(\.width)) }

    package func write(to sink: Sink) throws {
        if hasHeader { try sink.line(line(number: "#", cell: \.title) { text, _ in style.bold(text) }) }
        let linked = columns.indices.max { columns[$0].width < columns[$1].width }
        for (position, row) in rows.enumerated() {
            let text = line(number: String((firstNumber ?? 0) + position), cell: { $0.cells[position] }) {
                text, column in
                column == linked ? style.link(text, to: row.link) : text
            }
            try sink.line(text)
        }
    }

    private var numberWidth: Int { max(String((firstNumber ?? 0) + rows.count - 1).count, 2) }

    private func line(number: String, cell: (Column) -> String, decorate: (String, Int) -> String) -> String {
        var line = firstNumber == nil ? "" : style.dim(number.padded(to: numberWidth, alignedRight: true))
        // Spaces are owed until text follows them, so that no line ends in any.
        var owed = firstNumber == nil ? 0 : Self.gap.count
        for (position, column) in columns.enumerated() {
            let text = style.width == nil ? cell(column) : cell(column).cut(to: column.width)
            let padding = max(min(column.width, style.width ?? Self.widestPadding) - text.width, 0)
            if column.isNumeric { owed += padding }
            if !text.isEmpty {
                line += String(repeating: " ", count: exchange(&owed, with: 0))
                line += decorate(text, position)
            }
            owed += (column.isNumeric ? 0 : padding) + Self.gap.count
        }
        return line
    }

    /// Gives up the time of day, then the ends of headings, then the last columns, then the ends of the widest.
    private mutating func fit(to room: Int, keepsHeadings: Bool) {
        func total(_ widths: [Int]) -> Int { widths.reduce(-Self.gap.count) { $0 + $1 + Self.gap.count } }
        guard total(columns.map(\.width)) > room else { return }
        for position in columns.indices
        where columns[position].cells.allSatisfy({
            $0.isEmpty || $0 == JSON.null.screenText || Date(timestamp: $0, zone: .utc) != nil
        }) {
            columns[position].cells = columns[position].cells.map { String($0.prefix { $0 != "T" && $0 != " " }) }
            columns[position].measure(withTitle: hasHeader)
        }
        // Values come before headings, unless the columns need several blocks in any case.
        var narrowed = columns
        for position in narrowed.indices {
            narrowed[position].measure(withTitle: false)
            narrowed[position].width = max(narrowed[position].width, min(columns[position].width, Self.shortestHeading))
        }
        if total(columns.map(\.width)) > room, !keepsHeadings || total(narrowed.map(\.leastWidth)) <= room {
            columns = narrowed
        }
        var least = columns.map {
            keepsHeadings && total(narrowed.map(\.leastWidth)) > room
                ? max($0.leastWidth, min($0.title.width, 30)) : $0.leastWidth
        }
        while columns.count > 1, total(least) > room {
            hiddenColumns.insert(columns.removeLast().title, at: 0)
            least.removeLast()
        }
        var widths = columns.map { min($0.width, max(room, 1)) }
        let needs = columns.map(\.need)
        // A column that is no wider than its even share is the last to be cut.
        let share = room / max(columns.count, 1) - Self.gap.count
        for floors in [least.map { max($0, share) }, least] {
            while total(widths) > room {
                // The others keep room in proportion to their need, so a headline gets more than a byline.
                let pressure = zip(widths, needs).map { Double($0) / Double($1) }
                let cuttable = widths.indices.filter { widths[$0] > floors[$0] }
                guard let widest = cuttable.max(by: { pressure[$0] < pressure[$1] }) else { break }
                widths[widest] -= 1
            }
        }
        for position in columns.indices {
            // Room that the values have left goes back to the headings.
            if hasHeader {
                widths[position] += max(min(columns[position].title.width - widths[position], room - total(widths)), 0)
            }
            columns[position].width = widths[position]
        }
    }
}
