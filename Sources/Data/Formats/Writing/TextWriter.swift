import Failures
import ModuleKit
import Platform
import Rows

/// Writes batches to a new file of text, and puts that in place after the last.
final class TextWriter: TableWriter {
    private let needsPlaces: Bool
    private let output: AtomicFileWriter
    private let writer: RowWriter
    private var seen: Int = 0
    private var saved: Int = 0

    init(_ format: FileFormat, to file: File, options: WritingOptions) throws {
        needsPlaces = format == .geojson
        let output = try AtomicFileWriter(for: file)
        self.output = output
        var options = options
        options.marksLiterals = true
        writer = RowWriter(
            format, options: options,
            to: Sink { bytes in
                try Task.checkCancellation()
                try output.descriptor.write(bytes)
            })
    }

    func add(_ batch: Batch) throws {
        var batch = batch
        // Nobody sees the file before its end, so its columns can wait for the last row.
        batch.provenance.isLive = false
        seen += batch.rows.count
        saved += needsPlaces ? batch.rows.count { $0.place != nil } : batch.rows.count
        try writer.write(batch)
    }

    func commit() throws -> Int {
        guard saved > 0 || seen == 0 else { throw Failure(FormatProblem.noPlaces) }
        try writer.finish()
        try Task.checkCancellation()
        try output.commit()
        return saved
    }
}
