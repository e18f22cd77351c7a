import Text

/// How a file of separated text was saved, worked out from the file itself.
struct Dialect: Sendable {
    private static let candidates: [UInt8] = Array(",;\t|".utf8)

    let separator: UInt8
    let honoursQuotes: Bool
    /// Whether `\t` stands for a tab, as in apish's own TSV.
    let hasEscapes: Bool
    /// The lines above the table that start with `#`.
    let commentLines: Int
    /// Where the table starts, after any byte-order mark, comments and Excel's `sep=;`.
    let start: (offset: Int, line: Int)

    /// `usual` is the separator that the file's name promises.
    init(of bytes: Bytes, usual: UInt8) {
        let text = bytes.dropFirst(bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0)
        let firstLine = text.prefix(6).firstLine
        let declared = firstLine.count == 5 && firstLine.starts(with: "sep=".utf8) ? firstLine.last : nil
        var table = declared == nil ? text : text.droppingLine
        var belowMarks = table
        while belowMarks.first == UInt8(ascii: "#") { belowMarks = belowMarks.droppingLine }
        separator =
            declared ?? Self.separator(of: Bytes(rebasing: belowMarks.isEmpty ? table : belowMarks), usual: usual)

        let firstRow = RecordScanner(Bytes(rebasing: belowMarks), separator: separator).sample(1).first
        var comments = 0
        while table.first == UInt8(ascii: "#"), Self.isComment(table.firstLine, above: firstRow, separator: separator) {
            table = table.droppingLine
            comments += 1
        }
        commentLines = comments
        start = (table.startIndex, 1 + comments + (declared == nil ? 0 : 1))
        let isTSV = separator == 0x09 && usual == 0x09
        honoursQuotes = !isTSV || Self.quotesAreMarkup(in: Bytes(rebasing: table))
        hasEscapes = isTSV && Self.backslashesAreEscapes(in: table)
    }

    func scanner(of bytes: Bytes, from offset: Int, line: Int) -> RecordScanner {
        RecordScanner(bytes, from: offset, line: line, separator: separator, honoursQuotes: honoursQuotes)
    }

    /// A line that starts with `#` is the header, as `#,name` is, if it has the shape of the rows below it.
    private static func isComment(_ line: Slice<Bytes>, above row: SampleRecord?, separator: UInt8) -> Bool {
        guard let record = RecordScanner(Bytes(rebasing: line), separator: separator).sample(1).first else {
            return true
        }
        let width = row?.cells.count ?? record.cells.count
        guard record.cells.count == width else { return true }
        return width == 1 ? line.starts(with: "# ".utf8) : record.isSpaced && row?.isSpaced != true
    }

    /// The one that splits the most of the first rows into equally many cells. A tie goes to the usual one.
    private static func separator(of bytes: Bytes, usual: UInt8) -> UInt8 {
        func agreement(_ separator: UInt8) -> Int {
            let rows = RecordScanner(bytes, separator: separator, honoursQuotes: separator != 0x09).sample(200)
            let widths = rows.filter { !$0.hasBadQuote && $0.cells.count > 1 }.map(\.cells.count)
            let splitsFirstRow = rows.first?.cells.count != 1
            let splitRows = rows.count { !$0.hasBadQuote && $0.filledCells > 1 }
            // TSV quotes nothing, so commas in a lone column of it are only text.
            let splitsMostRows = usual != 0x09 && splitRows * 2 > rows.count
            guard separator == usual || splitsFirstRow || splitsMostRows else { return 0 }
            return Dictionary(grouping: widths, by: \.self).values.map(\.count).max() ?? 0
        }
        guard usual != 0x09 || !(bytes.contains(0x09) || bytes.starts(with: TabEscapes.literalMark)) else {
            return usual
        }
        let present = candidates.filter { $0 != usual && bytes.prefix(1 << 16).contains($0) }
        guard !present.isEmpty else { return usual }
        let scores = ([usual] + present).map { (separator: $0, score: agreement($0)) }
        return scores.max { $0.score < $1.score }?.separator ?? usual
    }

    /// A spreadsheet quotes a TSV cell only when it must, or else quotes them all. To apish, a quote in TSV is text.
    private static func quotesAreMarkup(in bytes: Bytes) -> Bool {
        guard bytes.contains(UInt8(ascii: "\"")) else { return false }
        var scanner = RecordScanner(bytes, separator: 0x09)
        var wasNeeded = bytes.first == UInt8(ascii: "\"")
        var joinsLines = false
        while scanner.advance() {
            if scanner.hasBadQuote { return false }
            joinsLines = joinsLines || scanner.nextLine > scanner.line + 1
            wasNeeded =
                wasNeeded
                || scanner.fields.contains { $0.isQuoted && bytes[$0.range].contains(where: "\"\t\n".utf8.contains) }
        }
        // Two quotes that would swallow whole rows are only text, as in `"Open` above `a 27"`.
        return wasNeeded && !(joinsLines && linesAreEquallyWide(in: bytes))
    }

    private static func linesAreEquallyWide(in bytes: Bytes) -> Bool {
        var scanner = RecordScanner(bytes, separator: 0x09, honoursQuotes: false)
        var widths: Set<Int> = []
        while scanner.advance() { widths.insert(scanner.fields.count) }
        return widths.count == 1 && widths != [1]
    }

    /// One backslash that is no escape, as in `C:\Users`, shows that none is.
    private static func backslashesAreEscapes(in bytes: Slice<Bytes>) -> Bool {
        var rest = bytes
        while let position = rest.firstIndex(of: UInt8(ascii: "\\")) {
            // `C:\temp` is a path, which apish itself would have written with two backslashes.
            let cell = bytes[..<position].suffix(3)
            let startsCell = cell.count == 2 || cell.first.map("\t\n\r".utf8.contains) == true
            let isAfterDrive = startsCell && cell.last == UInt8(ascii: ":") && cell.dropLast().last?.isCapital == true
            if isAfterDrive, rest[position...].dropFirst().first != UInt8(ascii: "\\") { return false }
            rest = rest[position...].dropFirst()
            guard let letter = rest.popFirst(), TabEscapes.isEscape(letter) else { return false }
            let followsSeparator = cell.last.map("\t\n\r".utf8.contains) ?? true
            if letter == TabEscapes.literalMark[1], !followsSeparator { return false }
        }
        return true
    }
}

extension Slice<Bytes> {
    fileprivate var firstLine: Slice<Bytes> { prefix { $0 != 0x0A && $0 != 0x0D } }

    fileprivate var droppingLine: Slice<Bytes> {
        let rest = self[firstLine.endIndex...]
        return rest.dropFirst(rest.starts(with: [0x0D, 0x0A]) ? 2 : 1)
    }
}

extension UInt8 {
    package var isCapital: Bool { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(self) }
}
