import JSON
import ModuleKit
import Platform
import Rows

/// CSV (RFC 4180, with line feeds) and TSV.
struct DelimitedEncoder: RowEncoder {
    enum Flavour: Equatable {
        /// A cell stands in quotes where it must, as in CSV.
        case quoted(separator: UInt8)
        /// Tabs separate the cells, and one within a cell is written `\t`.
        case escaped

        static let csv: Flavour = .quoted(separator: UInt8(ascii: ","))
    }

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
        write(cells.columns.map(\.description), to: &sink.bytes)
        try sink.line()
    }

    func write(_ row: any Model, to sink: Sink) throws {
        write(cells.texts(of: row.json), to: &sink.bytes)
        try sink.line()
    }

    /// One row, with no line end.
    func bytes(of row: JSON) -> [UInt8] { bytes(of: cells.texts(of: row)) }

    func bytes(of texts: [String]) -> [UInt8] {
        var output: [UInt8] = []
        write(texts, to: &output)
        return output
    }

    private func write(_ texts: [String], to output: inout [UInt8]) {
        // A quoted cell keeps a row with nothing to see in it from being taken for a gap when it is loaded.
        let isBlank = flavour != .escaped && texts.allSatisfy { $0.allSatisfy(\.isWhitespace) }
        for (position, cell) in texts.enumerated() {
            var text = options.guardsFormulas ? FormulaGuard.adding(to: cell) : cell
            text.withUTF8 { bytes in
                switch flavour {
                case .quoted(let separator):
                    if position > 0 { output.append(separator) }
                    let isMarked = isBlank && position == texts.count - 1
                    if isMarked || needsQuotes(bytes, beside: separator) {
                        writeQuoted(bytes, to: &output)
                    } else {
                        output += bytes
                    }
                case .escaped:
                    if position > 0 { output.append(0x09) }
                    writeEscaped(bytes, to: &output)
                }
            }
        }
    }

    private func needsQuotes(_ cell: UnsafeBufferPointer<UInt8>, beside separator: UInt8) -> Bool {
        // A lone column has no comma to show what the separator is, so a cell that looks like several is quoted.
        let looksSeparated = cells.columns.count == 1 && cell.split(whereSeparator: ";\t|".utf8.contains).count > 1
        return looksSeparated || cell.contains { $0 == separator || $0 == Self.quote || $0 == 0x0A || $0 == 0x0D }
    }

    private func writeQuoted(_ cell: UnsafeBufferPointer<UInt8>, to output: inout [UInt8]) {
        output.append(Self.quote)
        for byte in cell { output += repeatElement(byte, count: byte == Self.quote ? 2 : 1) }
        output.append(Self.quote)
    }

    private func writeEscaped(_ cell: UnsafeBufferPointer<UInt8>, to output: inout [UInt8]) {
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
