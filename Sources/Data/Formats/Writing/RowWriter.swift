import JSON
import ModuleKit
import Platform
import Rows

/// Writes rows in a file format, batch by batch.
///
/// Where the columns are every key that any row has, nothing can be written before the last batch. Until then the rows
/// wait in a ``RowSpool``.
package final class RowWriter {
    private static let partSize: Int = 256
    private static let partsAhead: Int = 8

    private let format: FileFormat
    private let options: WritingOptions
    private let sink: Sink
    private var encoder: (any RowEncoder)?
    /// The columns that JSON is cut down to, after `fields`.
    private var projection: CellReader?
    private var keys: KeyUnion = .init()
    private let spool: RowSpool = .init()
    /// The batches that came before the start, without their rows.
    private var waiting: Batch?
    private var waitingCount: Int = 0
    /// Whether a live stream brought keys after its header had been written.
    package private(set) var hasLeftKeysOut: Bool = false

    package init(_ format: FileFormat, options: WritingOptions, to sink: Sink) {
        self.format = format
        self.options = options
        self.sink = sink
    }

    package var hasStarted: Bool { encoder != nil }

    package func write(_ batch: Batch) throws {
        let lacksColumns = format.needsColumns && batch.schema.fixedColumns == nil
        if lacksColumns {
            let known = keys.paths.count
            keys.add(batch.rows)
            hasLeftKeysOut = hasLeftKeysOut || (hasStarted && keys.paths.count > known)
        }
        guard !hasStarted else { return try encode(batch.rows) }
        try hold(batch)
        // A record is written bare, unless more rows follow it.
        let mustWait = (lacksColumns && !batch.provenance.isLive) || batch.provenance.isRecord || waitingCount == 0
        if !mustWait { try start() }
    }

    /// After the last batch, makes the output whole.
    package func finish() throws {
        if !hasStarted { try start() }
        try close()
    }

    /// Closes what has been written so far, so that it is still well formed.
    package func close() throws {
        try encoder?.end(in: sink)
        try sink.flush()
    }

    private func hold(_ batch: Batch) throws {
        try spool.add(batch)
        let wasRecord = waiting?.provenance.isRecord == true && batch.rows.isEmpty
        waitingCount += batch.rows.count
        waiting.append(batch.withoutRows)
        waiting?.provenance.isRecord = waitingCount == 1 && (wasRecord || batch.provenance.isRecord)
    }

    private func start() throws {
        let schema = waiting?.schema ?? Schema()
        let columns = schema.fixedColumns ?? (keys.paths.isEmpty ? schema.shown : keys.paths)
        if format == .json || format == .jsonl { projection = schema.chosenColumns.map(CellReader.init) }
        var encoder: any RowEncoder =
            switch format {
            case .csv: SheetEncoder(.csv, columns: columns, options: options)
            case .tsv: SheetEncoder(.escaped, columns: columns, options: options)
            case .md: MarkdownEncoder(cells: CellReader(columns), hasHeader: options.hasHeader)
            case .geojson: GeoJSONEncoder(cells: CellReader(columns))
            case .jsonl: JSONLinesEncoder()
            case .json: JSONArrayEncoder(isBare: waiting?.provenance.isRecord == true && projection == nil)
            }
        try encoder.begin(in: sink)
        self.encoder = encoder
        try spool.replay(encode)
    }

    /// Other cores encode the later parts of many rows.
    private func encode(_ rows: [Row]) throws {
        var rest = rows[...]
        while !rest.isEmpty, encoder?.writesAllAlike != true || rest.count < Self.partSize * 2 {
            try encoder?.write(rest.prefix(Self.partSize), as: projection, to: sink)
            rest = rest.dropFirst(Self.partSize)
        }
        var ahead: [Background<Result<[UInt8], any Error>>] = []
        while let encoder, !rest.isEmpty || !ahead.isEmpty {
            while !rest.isEmpty, ahead.count < Self.partsAhead {
                ahead.append(
                    Background { [projection, part = rest.prefix(Self.partSize)] in
                        var copy = encoder
                        return Result { try Sink.collect { try copy.write(part, as: projection, to: $0) } }
                    })
                rest = rest.dropFirst(Self.partSize)
            }
            sink.bytes += try ahead.removeFirst().value.get()
            try sink.flush()
        }
    }
}

/// One file format's way of writing rows.
protocol RowEncoder: Sendable {
    /// Whether rows no longer change it, so that copies can write them.
    var writesAllAlike: Bool { get }

    mutating func begin(in sink: Sink) throws
    mutating func write(_ row: Row, to sink: Sink) throws
    mutating func end(in sink: Sink) throws
}

extension RowEncoder {
    var writesAllAlike: Bool { true }
    func begin(in sink: Sink) {}
    func end(in sink: Sink) {}

    fileprivate mutating func write(_ rows: ArraySlice<Row>, as projection: CellReader?, to sink: Sink) throws {
        let written = try projection?.projections(of: rows.map(\.json)).map(Row.init)[...] ?? rows
        for position in written.indices { try write(written[position], to: sink) }
    }
}

extension Batch {
    /// The rows in a file format.
    package func encoded(as format: FileFormat, options: WritingOptions = WritingOptions()) throws -> [UInt8] {
        try Sink.collect { sink in
            let writer = RowWriter(format, options: options, to: sink)
            try writer.write(self)
            try writer.finish()
        }
    }
}
