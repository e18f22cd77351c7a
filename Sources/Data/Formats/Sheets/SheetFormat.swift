import Essentials
import Failures
import JSON
import ModuleKit
import Platform
import Rows
import Text

/// CSV or TSV.
struct SheetFormat: TableFormat {
    static let csv: SheetFormat = .init(endings: ["csv"], mediaTypes: ["text/csv", "application/csv"], output: .csv)
    static let tsv: SheetFormat = .init(endings: ["tsv"], mediaTypes: ["text/tab-separated-values"], output: .tsv)

    let endings: [String]
    let mediaTypes: [String]
    let output: FileFormat
    let abilities: FormatAbilities = [.reading, .writing, .adding, .onlyColumns]

    var usualSeparator: UInt8 { output == .tsv ? 0x09 : UInt8(ascii: ",") }

    func reader(of content: Content, options: TableOptions) throws -> any TableReader {
        // Only all of a TSV file shows what its quotes and backslashes mean, and a pipe cannot be read twice.
        let isReadWhole = output == .tsv || content.size == nil
        let text =
            try
            (isReadWhole
            ? Content(content.text(options: options).whole(limit: options.limit)) : content.text(options: options))
        return try SheetReader(
            text, usualSeparator: usualSeparator, options: options,
            firstPieceSize: isReadWhole ? text.size ?? 0 : Content.pieceSize)
    }

    func writer(to file: File, options: TableOptions) throws -> any TableWriter {
        try TextWriter(output, to: file, options: options.writing)
    }

    func add(_ batch: Batch, to file: LockedFile, merge: RowMerge?, options: TableOptions) throws {
        try Failure.naming(file.file.path) {
            try SheetEditor(file, format: self, options: options).add(batch, merge: merge)
        }
    }

    func asStored(_ batch: Batch) -> [JSON] {
        let reader = CellReader(batch.columns)
        let names = reader.columns.map(\.description)
        return batch.rows.map { JSON(object: Array(zip(names, reader.texts(of: $0.json).map { JSON($0) }))) }
    }
}
