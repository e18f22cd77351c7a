import JSON
import ModuleKit
import Platform
import Rows

/// CSV (RFC 4180, with line feeds) and TSV.
struct DelimitedEncoder: RowEncoder {
    enum Flavour { case csv, tsv }

    private static let quote: UInt8 = .init(ascii: "\"")

    private let flavour: Flavour
    private let cells: CellReader
    private let options: WritingOptions

    init(_ flavour: Flavour, columns: [JSONPath], options: WritingOptions) {
        self.flavour = flavour
        self.options = options
        cells = CellReader(columns)

    }

    func begin(in sink: Sink) throws {
        guard options.hasHeader, !cells.columns.isEmpty else { return }
        try writeRecord(cells.columns.map(\.description), to: sink)
    }

    func write(_ row: any Model, to sink: Sink) throws {
        try writeRecord(cells.cells(of: row.json).map(\.plainText), to: sink)
    }

    private func writeRecord(_ texts: [String], to sink: Sink) throws {
        // In CSV, a quoted cell keeps a row with nothing to see in it from being taken for a gap when it is loaded.
        let isBlank = flavour == .csv && texts.allSatisfy { $0.allSatisfy(\.isWhitespace) }
        for (position, cell) in texts.enumerated() {
            if position > 0 { sink.bytes.append(UInt8(ascii: flavour == .csv ? "," : "\t")) }
            var text = options.guardsFormulas ? FormulaGuard.adding(to: cell) : cell
            text.withUTF8 { bytes in
                switch flavour {
                case .csv: writeCSV(bytes, isMarked: isBlank && position == texts.count - 1, to: &sink.bytes)
                case .tsv: writeTSV(bytes, to: &sink.bytes)
                }
            }
        }
        try sink.line()
    }

    private func writeCSV(_ cell: UnsafeBufferPointer<UInt8>, isMarked: Bool, to output: inout [UInt8]) {
        // A lone column has no comma to show what the separator is, so a cell that looks like several is quoted.
        let looksSeparated = cells.columns.count == 1 && cell.split(whereSeparator: ";\t|".utf8.contains).count > 1
        let hasMarkup = cell.contains { $0 == UInt8(ascii: ",") || $0 == Self.quote || $0 == 0x0A || $0 == 0x0D }
        guard isMarked || hasMarkup || looksSeparated else { return output += cell }
        output.append(Self.quote)
        for byte in cell { output += repeatElement(byte, count: byte == Self.quote ? 2 : 1) }
        output.append(Self.quote)
    }

    private func writeTSV(_ cell: UnsafeBufferPointer<UInt8>, to output: inout [UInt8]) {
        guard cell.contains(where: { $0 < 0x20 || $0 == UInt8(ascii: "\\") }) else { return output += cell }
        for byte in cell {
            if let escape = TabEscapes.all.first(where: { $0.byte == byte }) {
                output += [UInt8(ascii: "\\"), escape.letter]
            } else {
                output.append(byte)
            }
        }
    }
}
