import Formats
import JSON
import ModuleKit
import Platform
import Rows
import Runtime
import Text

/// Lays rows out in a format of `-o`, page by page where the format allows.
package final class ResultsWriter {
    private let format: OutputFormat
    private let presentation: Presentation
    private let options: WritingOptions
    private let style: Style
    private let sink: Sink
    private let fileWriter: RowWriter?
    /// Rows that wait for the last page, since a table's widths depend on them all.
    private var waiting: Results?
    /// The columns of a live table, which the first rows settle.
    private var liveLayout: Table.Layout?
    private var liveKeys: KeyUnion = .init()
    private var hasLateKeys: Bool = false
    package private(set) var rowCount: Int = 0
    /// The titles of the columns that a table had no room for.
    package private(set) var hiddenColumns: [String] = []

    package init(
        _ format: OutputFormat, presentation: Presentation, options: WritingOptions, style: Style, to sink: Sink
    ) {
        self.format = format
        self.presentation = presentation
        self.options = options
        self.style = style
        self.sink = sink
        fileWriter = presentation == .value ? nil : FileFormat(format).map { RowWriter($0, options: options, to: sink) }
    }

    package var hasStarted: Bool { fileWriter?.hasStarted ?? (liveLayout != nil) }

    /// What to say if a live stream brought keys after its header had been written.
    package var warning: String? {
        guard hasLateKeys || fileWriter?.hasLeftKeysOut == true else { return nil }
        return "later rows had keys that the header lacks; `fields` or -o jsonl shows them"
    }

    package func add(_ page: Results) throws {
        rowCount += page.rows.count
        if let fileWriter {
            var page = page
            if presentation == .cards { page.isRecord = page.rows.count == 1 }
            try fileWriter.write(page)
        } else {
            waiting.append(page)
            if page.isLast || page.isLive, let results = exchange(&waiting, with: nil) { try layOut(results) }
        }
        try sink.flush()
    }

    /// After a failure, closes what has been written.
    package func abandon() throws { try fileWriter?.end() }

    private func layOut(_ results: Results) throws {
        if presentation == .value { return try writeValue(results.rows.first?.json.members.first?.value ?? .null) }
        guard presentation != .cards, !results.isRecord || results.chosenColumns != nil else {
            return try writeCards(results.rows)
        }
        guard !results.rows.isEmpty else { return }
        let firstNumber: Int? =
            if case .numbered(let first) = presentation { first + rowCount - results.rows.count } else { nil }
        let table = Table(
            rows: results.rows, columns: liveLayout?.paths ?? results.tableColumns(fitting: style.width != nil),
            firstNumber: firstNumber, hasHeader: options.hasHeader && liveLayout == nil, style: style,
            continuing: liveLayout)
        try table.write(to: sink)
        hiddenColumns = table.hiddenColumns
        guard results.isLive else { return }
        let known = liveKeys.paths.count
        if results.fixedColumns == nil { liveKeys.add(results.rows) }
        hasLateKeys = hasLateKeys || (liveLayout != nil && liveKeys.paths.count > known)
        liveLayout = liveLayout ?? table.layout
    }

    private func writeValue(_ value: JSON) throws {
        try sink.line(format == .json || format == .jsonl ? value.description : value.plainText.singleLine)
    }

    private func writeCards(_ rows: [any Model]) throws {
        for (position, row) in rows.enumerated() {
            if position > 0 { try sink.line() }
            try CardView(row, style: style).write(to: sink)
        }
    }
}
