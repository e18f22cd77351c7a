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
