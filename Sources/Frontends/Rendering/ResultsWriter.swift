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
    private var waiting: Batch?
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
    package var warning: RunProblem? { hasLateKeys || fileWriter?.hasLeftKeysOut == true ? .lateKeys : nil }

    package func add(_ batch: Batch) throws {
        rowCount += batch.rows.count
        if let fileWriter {
            var batch = batch
            if presentation == .cards || presentation == .trees { batch.provenance.isRecord = batch.rows.count == 1 }
            try fileWriter.write(batch)
        } else {
            waiting.append(batch)
            if batch.provenance.isLive { try exchange(&waiting, with: nil).map(layOut) }
        }
        try sink.flush()
    }

    /// After the last batch.
    package func finish() throws {
        try fileWriter?.finish()
        try exchange(&waiting, with: nil).map(layOut)
        try sink.flush()
    }

    /// After a failure, closes what has been written.
    package func abandon() throws { try fileWriter?.close() }

    private func layOut(_ results: Batch) throws {
        if presentation == .value { return try writeValue(results.rows.first?.json.members.first?.value ?? .null) }
        if presentation == .trees {
            return try writeEach(results.rows) { try TreeView(value: $0.json, style: style).write(to: sink) }
        }
        guard presentation != .cards, !results.provenance.isRecord || results.schema.chosenColumns != nil else {
            return try writeEach(results.rows) { try CardView($0, style: style).write(to: sink) }
        }
        guard !results.rows.isEmpty else { return }
        let firstNumber: Int? =
            if case .numbered(let first) = presentation { first + rowCount - results.rows.count } else { nil }
        var columns = liveLayout?.paths ?? results.tableColumns(fitting: style.width != nil)
        // Columns that the user named are never dropped: those that do not fit go on in another block.
        let keepsAll = results.schema.chosenColumns != nil && !results.provenance.isLive
        func block() -> Table {
            Table(
                rows: results.rows, columns: columns, firstNumber: firstNumber,
                hasHeader: options.hasHeader && liveLayout == nil, style: style, continuing: liveLayout,
                keepsHeadings: keepsAll)
        }
        var table = block()
        try table.write(to: sink)
        while keepsAll, !table.hiddenColumns.isEmpty {
            columns = columns.suffix(table.hiddenColumns.count)
            table = block()
            try sink.line()
            try table.write(to: sink)
        }
        hiddenColumns = table.hiddenColumns
        guard results.provenance.isLive else { return }
        let known = liveKeys.paths.count
        if results.schema.fixedColumns == nil { liveKeys.add(results.rows) }
        hasLateKeys = hasLateKeys || (liveLayout != nil && liveKeys.paths.count > known)
        liveLayout = liveLayout ?? table.layout
    }

    private func writeValue(_ value: JSON) throws {
        try sink.line(format == .json || format == .jsonl ? value.description : value.plainText.singleLine)
    }

    private func writeEach(_ rows: [Row], by write: (Row) throws -> Void) throws {
        for (position, row) in rows.enumerated() {
            if position > 0 { try sink.line() }
            try write(row)
        }
    }
}
