import Text

/// What apish's own TSV writes as a backslash and a letter.
enum TabEscapes {
    static let all: [(byte: UInt8, letter: UInt8)] = Array(zip("\t\n\r\\".utf8, "tnr\\".utf8))
    /// It stands for nothing. Before a cell, it does what quotes do in CSV: the cell is taken as it is.
    static let literalMark: [UInt8] = Array("\\&".utf8)

    static func isEscape(_ letter: UInt8) -> Bool { letter == literalMark[1] || all.contains { $0.letter == letter } }

    static func removed(from cell: Bytes) -> [UInt8] {
        var rest = cell.makeIterator()
        var bytes: [UInt8] = []
        while let byte = rest.next() {
            guard byte == UInt8(ascii: "\\") else {
                bytes.append(byte)
                continue
            }
            let letter = rest.next()
            if let escape = all.first(where: { $0.letter == letter }) { bytes.append(escape.byte) }
        }
        return bytes
    }
}
