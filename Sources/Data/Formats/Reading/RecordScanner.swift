import Rows

/// Splits separated text into records of cells (RFC 4180), with any kind of line ending.
struct RecordScanner: Sequence, IteratorProtocol {
    struct Record {
        let line: Int
        /// The offsets of its first byte and of its line end.
        let start: Int
        var end: Int = 0
        var cells: [String] = []
        var quotedPositions: [Int] = []
        /// How many cells after the first had a space before them.
        var spacedCells: Int = 0
        /// Whether a quote was left open, or closed in the middle of a cell.
        var hasBadQuote: Bool = false

        var filledCells: Int { cells.count { !$0.allSatisfy(\.isWhitespace) } }
        /// The number of cells up to the last that is filled.
        var filledWidth: Int { cells.lastIndex { !$0.allSatisfy(\.isWhitespace) }.map { $0 + 1 } ?? 0 }
        /// Whether a space follows every separator.
        var isSpaced: Bool { filledWidth > 1 && spacedCells >= filledWidth - 1 }

        /// Whether it can be the header over rows of this width. The last column may lack a name.
        func couldHead(_ width: Int) -> Bool {
            filledWidth >= width || (cells.count >= width && filledCells == width - 1 && width > 2)
        }
    }

    private static let quote: UInt8 = .init(ascii: "\"")

    private var rest: ArraySlice<UInt8>
    private var line: Int
    private let separator: UInt8
    private let honoursQuotes: Bool

    init(_ bytes: ArraySlice<UInt8>, separator: UInt8, honoursQuotes: Bool = true, firstLine: Int = 1) {
        rest = bytes
        line = firstLine
        self.separator = separator
        self.honoursQuotes = honoursQuotes
    }

    mutating func next() -> Record? {
        guard !rest.isEmpty else { return nil }
        var record = Record(line: line, start: rest.startIndex)
        while true {
            if !record.cells.isEmpty, rest.first == 0x20 { record.spacedCells += 1 }
            let text = cell(in: &record)
            record.cells.append(text)
            guard rest.first == separator else { break }
            rest = rest.dropFirst()
        }
        record.end = rest.startIndex
        rest = rest.dropFirst(rest.starts(with: [0x0D, 0x0A]) ? 2 : 1)
        line += 1
        return record
    }

    private mutating func cell(in record: inout Record) -> String {
        guard honoursQuotes, case let start = rest.drop(while: { $0 == 0x20 }), start.first == Self.quote else {
            return String(decoding: plainText(), as: UTF8.self)
        }
        rest = start
        var bytes: [UInt8] = []
        repeat {
            let stretch = rest.dropFirst().prefix { $0 != Self.quote }
            bytes += stretch
            line += stretch.count { $0 == 0x0A }
            record.hasBadQuote = record.hasBadQuote || stretch.endIndex == rest.endIndex
            rest = rest[stretch.endIndex...].dropFirst()
            if rest.first == Self.quote { bytes.append(Self.quote) }
        } while rest.first == Self.quote
        record.quotedPositions.append(record.cells.count)
        if plainText().contains(where: { $0 != 0x20 }) { record.hasBadQuote = true }
        return String(decoding: bytes, as: UTF8.self)
    }

    private mutating func plainText() -> ArraySlice<UInt8> {
        let text = rest.prefix { [separator] in $0 != separator && $0 != 0x0A && $0 != 0x0D }
        rest = rest[text.endIndex...]
        return text
    }
}
