import Failures
import ModuleKit
import Platform
import Rows

/// Writes batches to a new file of text, and puts that in place after the last.
final class TextWriter: TableWriter {
    /// Whether it is a map with nothing on it so far.
    private var lacksPlace: Bool
    private let output: AtomicFileWriter
    private let writer: RowWriter
    private var hasRows: Bool = false

    init(_ format: FileFormat, to file: File, options: WritingOptions) throws {
        lacksPlace = format == .geojson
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
        hasRows = hasRows || !batch.rows.isEmpty
        lacksPlace = lacksPlace && batch.rows.allSatisfy { $0.place == nil }
        try writer.write(batch)
    }

    func commit() throws {
        if lacksPlace, hasRows { throw Failure(FormatProblem.noPlaces) }
        try writer.finish()
        try Task.checkCancellation()
        try output.commit()

    }
}
