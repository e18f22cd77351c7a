import JSON
import ModuleKit
import Platform
import Rows
import Text

/// Writes CSV (RFC 4180, with line feeds) and TSV.
struct SheetEncoder: RowEncoder {
    enum Flavour: Equatable, Sendable {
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
        write(names: cells.columns.map(\.description), to: &sink.bytes)
        try sink.line()
    }

    func write(_ row: Row, to sink: Sink) throws {
        write(row.json, to: &sink.bytes)
        try sink.line()
    }

    /// A header, with no line end. A name is marked if the line could be taken for a row, a comment or a fence.
    func write(names: [String], to output: inout [UInt8]) {
        for (position, name) in names.enumerated() {
            let looksOtherwise =
                name != name.trimmed || name.utf8.contains(where: ",;|".utf8.contains) || name.hasPrefix("sep=")
                || ["#", "`", "\u{FEFF}"].contains(name.unicodeScalars.first)
                || (name.utf8.contains(where: \.isDigit) && name.utf8.contains(where: "./- ".utf8.contains)
                    && name.first?.isLetter == false)
            name.withBytes { write($0, at: position, isMarked: options.marksLiterals && looksOtherwise, to: &output) }
        }
    }

    /// One row, with no line end.
    func write(_ row: JSON, to output: inout [UInt8]) {
        var isBlank = true
        cells.forEachCell(of: row) { position, cell in
            let text = cell.kind == .null ? Bytes(start: nil, count: 0) : cell.bytes
            let isLabel = isBlank && options.marksLiterals && TotalRows.isLabel(text)
            isBlank = isBlank && text.allSatisfy { $0 <= 0x20 }
            // A marked cell keeps a row with nothing to see in it from being taken for a gap when it is loaded.
            let endsBlankRow =
                isBlank && position == cells.columns.count - 1 && (flavour != .escaped || options.marksLiterals)
            write(text, at: position, isMarked: isLabel || endsBlankRow, to: &output)
        }
    }

    private func write(_ cell: Bytes, at position: Int, isMarked: Bool, to output: inout [UInt8]) {
        guard !options.guardsFormulas || !FormulaGuard.isNeeded(cell) else {
            return ([FormulaGuard.mark] + cell).withUnsafeBufferPointer {
                writeGuarded($0, at: position, isMarked: isMarked, to: &output)
            }
        }
        writeGuarded(cell, at: position, isMarked: isMarked, to: &output)
    }

    private func writeGuarded(_ cell: Bytes, at position: Int, isMarked: Bool, to output: inout [UInt8]) {
        switch flavour {
        case .quoted(let separator):
            if position > 0 { output.append(separator) }
            guard isMarked || needsQuotes(cell, beside: separator) else { return output += cell }
            output.append(Self.quote)
            for byte in cell { output += repeatElement(byte, count: byte == Self.quote ? 2 : 1) }
            output.append(Self.quote)
        case .escaped:
            if position > 0 { output.append(0x09) }
            let looksQuoted = options.marksLiterals && cell.first { $0 != 0x20 } == Self.quote
            // After `C:`, a lone backslash would be taken for a path's.
            let looksLikePath =
                options.marksLiterals && cell.count > 2 && cell[0].isCapital && cell[1] == UInt8(ascii: ":")
                && cell[2] < 0x20
            if isMarked || looksQuoted || looksLikePath { output += TabEscapes.literalMark }
            writeEscaped(cell, to: &output)
        }
    }

    private func needsQuotes(_ cell: Bytes, beside separator: UInt8) -> Bool {
        // A lone column has no comma to show what the separator is, so a cell that looks like several is quoted.
        let looksSeparated =
            options.marksLiterals && cells.columns.count == 1 && cell.contains(where: ";\t|".utf8.contains)
        return looksSeparated || cell.contains { $0 == separator || $0 == Self.quote || $0 == 0x0A || $0 == 0x0D }
    }

    private func writeEscaped(_ cell: Bytes, to output: inout [UInt8]) {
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
