import ModuleKit
import Platform
import Rows

/// Writes rows in a file format, page by page.
///
/// Where the columns are every key that any row has, nothing can be written before the last page. Until then the rows
/// wait in a ``RowSpool``.
package final class RowWriter {
    private let format: FileFormat
    private let options: WritingOptions
    private let sink: Sink
    private var encoder: (any RowEncoder)?
    private var keys: KeyUnion = .init()
    private let spool: RowSpool = .init()
    /// Whether a live stream brought keys after its header had been written.
    package private(set) var hasLeftKeysOut: Bool = false

    package init(_ format: FileFormat, options: WritingOptions, to sink: Sink) {
        self.format = format
        self.options = options
        self.sink = sink
    }

    package var hasStarted: Bool { encoder != nil }

    /// After the last page, the output is whole.
    package func write(_ page: Results) throws {
        if format.needsColumns, page.fixedColumns == nil {
            let known = keys.paths.count
            keys.add(page.rows)
            hasLeftKeysOut = hasLeftKeysOut || (hasStarted && keys.paths.count > known)
            guard hasStarted || page.isLast || page.isLive else { return try spool.add(page) }
        }
        guard hasStarted || !page.rows.isEmpty || page.isLast else { return }
        if !hasStarted { try start(with: page) }
        for row in page.rows { try encoder?.write(row, to: sink) }
        if page.isLast { try end() }
    }

    /// Closes what has been written so far, so that it is still well formed.
    package func end() throws {
        try encoder?.end(in: sink)
        try sink.flush()
    }

    private func start(with page: Results) throws {
        let columns = page.fixedColumns ?? (keys.paths.isEmpty ? page.formerKeys : keys.paths)
        let projection = page.chosenColumns.map(CellReader.init)
        var encoder: any RowEncoder =
            switch format {
            case .csv: DelimitedEncoder(.csv, columns: columns, options: options)
            case .tsv: DelimitedEncoder(.escaped, columns: columns, options: options)
            case .md: MarkdownEncoder(cells: CellReader(columns), hasHeader: options.hasHeader)
            case .geojson: GeoJSONEncoder(cells: CellReader(columns))
            case .jsonl: JSONLinesEncoder(projection: projection)
            case .json:
                JSONArrayEncoder(projection: projection, isRecord: page.isRecord && page.rows.count == 1 && page.isLast)
            }
        try encoder.begin(in: sink)
        try spool.replay { try encoder.write($0, to: sink) }
        self.encoder = encoder
    }
}

/// One file format's way of writing rows.
protocol RowEncoder {
    mutating func begin(in sink: Sink) throws
    mutating func write(_ row: any Model, to sink: Sink) throws
    mutating func end(in sink: Sink) throws
}

extension RowEncoder {
    func begin(in sink: Sink) {}
    func end(in sink: Sink) {}
}

extension Results {
    /// The rows in a file format.
    package func encoded(as format: FileFormat, options: WritingOptions = WritingOptions()) throws -> [UInt8] {
        var whole = self
        whole.isLast = true
        return try Sink.collect { try RowWriter(format, options: options, to: $0).write(whole) }
    }
}
