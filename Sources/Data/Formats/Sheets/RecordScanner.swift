import Text

/// Splits separated text into records of cells (RFC 4180), with any kind of line ending. It copies nothing.
struct RecordScanner {
    struct Field {
        /// Without any quotes around it.
        var range: Range<Int>
        var isQuoted: Bool = false
        var hasDoubledQuotes: Bool = false
        /// Whether a space stands before it.
        var isSpaced: Bool = false
        /// Whether it has no quote, backslash or control character, and so is the content of a JSON string as it stands.
        var isPlain: Bool = true
    }

    private static let quote: UInt8 = .init(ascii: "\"")

    let bytes: Bytes
    private let separator: UInt8
    private let honoursQuotes: Bool
    /// Where the next record starts, and on which line.
    private(set) var position: Int
    private(set) var nextLine: Int

    /// The latest record: its cells, its first line, and its bytes without the line end.
    private(set) var fields: [Field] = []
    private(set) var line: Int = 0
    private(set) var range: Range<Int> = 0..<0
    /// Whether a quote in it was left open, or closed in the middle of a cell.
    private(set) var hasBadQuote: Bool = false

    init(_ bytes: Bytes, from start: Int = 0, line: Int = 1, separator: UInt8, honoursQuotes: Bool = true) {
        self.bytes = bytes
        self.separator = separator
        self.honoursQuotes = honoursQuotes
        position = start
        nextLine = line
    }

    /// Whether more bytes could make the latest record longer, or its line end.
    var mayBeUnfinished: Bool { range.upperBound == bytes.count || (position == bytes.count && bytes.last == 0x0D) }

    /// Reads the next record, and returns whether there was one.
    mutating func advance() -> Bool {
        guard position < bytes.count else { return false }
        let start = position
        (line, hasBadQuote) = (nextLine, false)
        fields.removeAll(keepingCapacity: true)
        fields.append(field())
        while byte(at: position) == separator {
            position += 1
            fields.append(field())
        }
        range = start..<position
        let isPair = byte(at: position) == 0x0D && byte(at: position + 1) == 0x0A
        position = min(position + (isPair ? 2 : 1), bytes.count)
        nextLine += 1
        return true
    }

    /// Lends a cell's text.
    func withText<Result>(of field: Field, _ body: (Bytes) throws -> Result) rethrows -> Result {
        let text = Bytes(rebasing: bytes[field.range])
        guard field.hasDoubledQuotes else { return try body(text) }
        var single: [UInt8] = []
        var rest = text.makeIterator()
        while let byte = rest.next() {
            single.append(byte)
            if byte == Self.quote { _ = rest.next() }
        }
        return try single.withUnsafeBufferPointer(body)
    }

    private func byte(at offset: Int) -> UInt8? { offset < bytes.count ? bytes[offset] : nil }

    private mutating func field() -> Field {
        let start = position
        var opening = start
        while byte(at: opening) == 0x20 { opening += 1 }
        guard honoursQuotes, byte(at: opening) == Self.quote else {
            var isPlain = true
            position = endOfUnquoted(from: start, isPlain: &isPlain)
            return Field(range: start..<position, isSpaced: opening > start, isPlain: isPlain)
        }
        var field = Field(range: 0..<0, isQuoted: true, isSpaced: opening > start)
        var closing = closingQuote(from: opening + 1, isPlain: &field.isPlain)
        while byte(at: closing + 1) == Self.quote {
            (field.hasDoubledQuotes, field.isPlain) = (true, false)
            closing = closingQuote(from: closing + 2, isPlain: &field.isPlain)
        }
        field.range = opening + 1..<closing
        let after = min(closing + 1, bytes.count)
        position = endOfUnquoted(from: after, isPlain: &field.isPlain)
        hasBadQuote = hasBadQuote || closing == bytes.count || bytes[after..<position].contains { $0 != 0x20 }
        return field
    }

    private mutating func closingQuote(from start: Int, isPlain: inout Bool) -> Int {
        var offset = nextStop(from: start, orAt: Self.quote)
        while let byte = byte(at: offset), byte != Self.quote {
            if byte == 0x0A { nextLine += 1 }
            isPlain = false
            offset = nextStop(from: offset + 1, orAt: Self.quote)
        }
        return offset
    }

    @inline(__always)
    private func endOfUnquoted(from start: Int, isPlain: inout Bool) -> Int {
        var offset = nextStop(from: start, orAt: separator)
        while let byte = byte(at: offset), byte != separator, byte != 0x0A, byte != 0x0D {
            isPlain = false
            offset = nextStop(from: offset + 1, orAt: separator)
        }
        return offset
    }

    /// Where the next quote, backslash, control character or `other` stands; the end if there is none.
    @inline(__always)
    private func nextStop(from start: Int, orAt other: UInt8) -> Int {
        var offset = bytes.skipPlainBlocks(from: start, stoppingAt: other, beyondASCII: false)
        while let byte = byte(at: offset), byte != other, byte != Self.quote, byte != 0x5C, byte >= 0x20 {
            offset &+= 1
        }
        return offset
    }
}

/// One of a sheet's first records, from which its layout is worked out.
struct SampleRecord {
    let line: Int
    let range: Range<Int>
    let fields: [RecordScanner.Field]
    let cells: [String]
    let hasBadQuote: Bool

    var filledCells: Int { cells.count { !$0.allSatisfy(\.isWhitespace) } }
    /// The number of cells up to the last that is filled.
    var filledWidth: Int { cells.lastIndex { !$0.allSatisfy(\.isWhitespace) }.map { $0 + 1 } ?? 0 }
    /// Whether a space follows every separator.
    var isSpaced: Bool { filledWidth > 1 && fields.dropFirst().count(where: \.isSpaced) >= filledWidth - 1 }

    /// Whether it can be the header over rows of this width. The last column may lack a name.
    func couldHead(_ width: Int) -> Bool {
        filledWidth >= width || (cells.count >= width && filledCells == width - 1 && width > 2)
    }
}

extension RecordScanner {
    /// The next records that have anything in them.
    func sample(_ count: Int) -> [SampleRecord] {
        var (scanner, records) = (self, [SampleRecord]())
        while records.count < count, scanner.advance() {
            let cells = scanner.fields.map { scanner.withText(of: $0) { String($0) } }
            let record = SampleRecord(
                line: scanner.line, range: scanner.range, fields: scanner.fields, cells: cells,
                hasBadQuote: scanner.hasBadQuote)
            if record.filledCells > 0 { records.append(record) }
        }
        return records
    }
}
