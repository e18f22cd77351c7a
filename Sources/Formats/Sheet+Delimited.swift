import Endpoints
import JSON
import ModuleKit
import Platform

extension Sheet {
    /// RFC 4180, with line feeds.
    package func writeCSV(to sink: Sink) throws {
        // A lone column has no comma to show what the separator is.
        let special = Array((columns.count == 1 ? ",\"\n\r;\t|" : ",\"\n\r").utf8)
        try writeRecords(separator: ",", emptyRowMark: "\"\"", to: sink) { cell, bytes in
            guard cell.contains(where: special.contains) else {
                return bytes += cell
            }
            bytes.append(UInt8(ascii: "\""))
            for byte in cell { bytes += repeatElement(byte, count: byte == UInt8(ascii: "\"") ? 2 : 1) }
            bytes.append(UInt8(ascii: "\""))
        }
    }

    package func writeTSV(to sink: Sink) throws {
        try writeRecords(separator: "\t", emptyRowMark: "", to: sink) { cell, bytes in
            guard cell.contains(where: { $0 < 0x20 || $0 == UInt8(ascii: "\\") }) else {
                return bytes += cell
            }
            for byte in cell {
                if let escape = TabEscapes.all.first(where: { $0.byte == byte }) {
                    bytes += [UInt8(ascii: "\\"), escape.letter]
                } else {
                    bytes.append(byte)
                }
            }
        }
    }

    /// The mark ends a row with no value in it, which would otherwise be taken for a gap when it is loaded.
    private func writeRecords(
        separator: Unicode.Scalar, emptyRowMark: String, to sink: Sink,
        encode: (UnsafeBufferPointer<UInt8>, inout [UInt8]) -> Void
    ) throws {
        func write(_ cell: (JSONPath) -> String) throws {
            let start = sink.bytes.count
            for (position, column) in columns.enumerated() {
                if position > 0 { sink.bytes.append(UInt8(ascii: separator)) }
                var text = guardsFormulas ? FormulaGuard.adding(to: cell(column)) : cell(column)
                text.withUTF8 { encode($0, &sink.bytes) }
            }
            try sink.line(sink.bytes.count - start == columns.count - 1 ? emptyRowMark : "")
        }
        if hasHeader, !columns.isEmpty { try write(\.description) }
        for row in rows {
            try write { column in
                let value = row.json[path: column]
                return value.scalar ?? (value.kind == .null ? "" : value.description)
            }
        }
    }
}

/// The bytes that TSV writes as a backslash and a letter.
enum TabEscapes {
    static let all: [(byte: UInt8, letter: UInt8)] = Array(zip("\t\n\r\\".utf8, "tnr\\".utf8))
}

/// Keeps a spreadsheet from running a cell, by a leading `'` that can be taken off again without doubt.
enum FormulaGuard {
    static func adding(to cell: String) -> String {
        cell.utf8.first?.isLetterOrDigit == false && isNeeded(cell[...]) ? "'" + cell : cell
    }

    static func removing(from cell: String) -> String {
        guard cell.utf8.first == UInt8(ascii: "'") else { return cell }
        let rest = Substring(cell.unicodeScalars.dropFirst())
        return isNeeded(rest) ? String(rest) : cell
    }

    /// Text that only looks guarded is guarded too, so that it comes back with its own `'`.
    private static func isNeeded(_ cell: Substring) -> Bool {
        let text = cell.unicodeScalars.drop { $0 == "'" }
        switch text.drop(while: { $0 == " " }).first {
        case "=", "@", "\t", "\r", "\n", "＝", "＠", "＋", "－": return true
        case "+", "-": return ExactNumber(String(text)) == nil
        default: return false
        }
    }
}
