import Rows

/// How a file of separated text was saved, worked out from the file itself.
struct Dialect {
    private static let candidates: [UInt8] = Array(",;\t|".utf8)

    let separator: UInt8
    let honoursQuotes: Bool
    /// Whether `\t` stands for a tab, as in apish's own TSV.
    let hasEscapes: Bool
    /// The lines above the table that start with `#`.
    let commentLines: Int
    /// Where the table starts, after any comments and Excel's `sep=;`.
    private let start: (offset: Int, line: Int)

    /// `usual` is the separator that the file's name promises.
    init(of bytes: [UInt8], usual: UInt8) {
        let firstLine = bytes.prefix(6).firstLine
        let declared = firstLine.count == 5 && firstLine.starts(with: "sep=".utf8) ? firstLine.last : nil
        var table = declared == nil ? bytes[...] : bytes[...].droppingLine
        var belowMarks = table
        while belowMarks.first == UInt8(ascii: "#") { belowMarks = belowMarks.droppingLine }
        separator = declared ?? Self.separator(of: belowMarks.isEmpty ? table : belowMarks, usual: usual)
        let firstRow = RecordScanner(belowMarks, separator: separator).first { $0.filledCells > 0 }
        var comments = 0
        while table.first == UInt8(ascii: "#"), Self.isComment(table.firstLine, above: firstRow, separator: separator) {
            table = table.droppingLine
            comments += 1
        }
        commentLines = comments
        start = (table.startIndex, 1 + comments + (declared == nil ? 0 : 1))
        let isTSV = separator == 0x09 && usual == 0x09
        honoursQuotes = !isTSV || Self.quotesAreMarkup(in: table)
        hasEscapes = isTSV && Self.backslashesAreEscapes(in: table)
    }

    func records(in bytes: [UInt8]) -> some Sequence<RecordScanner.Record> {
        RecordScanner(bytes[start.offset...], separator: separator, honoursQuotes: honoursQuotes, firstLine: start.line)
    }

    func unescaped(_ cell: String) -> String {
        guard hasEscapes, cell.utf8.contains(UInt8(ascii: "\\")) else { return cell }
        var rest = cell.utf8.makeIterator()
        var bytes: [UInt8] = []
        while let byte = rest.next() {
            let letter = byte == UInt8(ascii: "\\") ? rest.next() : nil
            bytes.append(TabEscapes.all.first { $0.letter == letter }?.byte ?? byte)
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// A line that starts with `#` is the header, as `#,name` is, if it has the shape of the rows below it.
    private static func isComment(_ line: ArraySlice<UInt8>, above row: RecordScanner.Record?, separator: UInt8) -> Bool
    {
        var scanner = RecordScanner(line, separator: separator)
        guard let record = scanner.next() else { return true }
        let width = row?.cells.count ?? record.cells.count
        guard record.cells.count == width else { return true }
        return width == 1 ? line.starts(with: "# ".utf8) : record.isSpaced && row?.isSpaced != true
    }

    /// The one that splits the most of the first rows into equally many cells. A tie goes to the usual one.
    private static func separator(of bytes: ArraySlice<UInt8>, usual: UInt8) -> UInt8 {
        func agreement(_ separator: UInt8) -> Int {
            let scanner = RecordScanner(bytes, separator: separator, honoursQuotes: separator != 0x09)
            let rows = scanner.prefix(200).filter { $0.filledCells > 0 }
            let widths = rows.filter { !$0.hasBadQuote && $0.cells.count > 1 }.map(\.cells.count)
            let splitsFirstRow = rows.first?.cells.count != 1
            let splitRows = rows.count { !$0.hasBadQuote && $0.filledCells > 1 }
            // TSV quotes nothing, so commas in a lone column of it are only text.
            let splitsMostRows = usual != 0x09 && splitRows * 2 > rows.count
            guard separator == usual || splitsFirstRow || splitsMostRows else { return 0 }
            return Dictionary(grouping: widths, by: \.self).values.map(\.count).max() ?? 0
        }
        guard usual != 0x09 || !bytes.contains(0x09) else { return usual }
        let scores = ([usual] + candidates.filter { $0 != usual }).map { (separator: $0, score: agreement($0)) }
        return scores.max { $0.score < $1.score }?.separator ?? usual
    }

    /// A spreadsheet quotes a TSV cell only when it must, or else quotes them all. To apish, a quote in TSV is text.
    private static func quotesAreMarkup(in bytes: ArraySlice<UInt8>) -> Bool {
        var wasNeeded = bytes.first == UInt8(ascii: "\"")
        for record in RecordScanner(bytes, separator: 0x09) {
            if record.hasBadQuote { return false }
            if !record.quotedPositions.isEmpty,
                record.cells.contains(where: { $0.utf8.contains(where: "\"\t\n".utf8.contains) })
            {
                wasNeeded = true
            }
        }
        return wasNeeded
    }

    /// One backslash that is no escape, as in `C:\Users`, shows that none is.
    private static func backslashesAreEscapes(in bytes: ArraySlice<UInt8>) -> Bool {
        var rest = bytes[...]
        while let position = rest.firstIndex(of: UInt8(ascii: "\\")) {
            // `C:\temp` is a path, which apish itself would have written with two backslashes.
            let cell = bytes[..<position].suffix(3)
            let startsCell = cell.count == 2 || cell.first.map("\t\n\r".utf8.contains) == true
            let isAfterDrive = startsCell && cell.last == UInt8(ascii: ":") && cell.dropLast().last?.isCapital == true
            if isAfterDrive, rest[position...].dropFirst().first != UInt8(ascii: "\\") { return false }
            rest = rest[position...].dropFirst()
            guard let letter = rest.popFirst(), TabEscapes.all.contains(where: { $0.letter == letter }) else {
                return false
            }
        }
        return true
    }
}

extension ArraySlice<UInt8> {
    fileprivate var firstLine: ArraySlice<UInt8> { prefix { $0 != 0x0A && $0 != 0x0D } }

    fileprivate var droppingLine: ArraySlice<UInt8> {
        let rest = self[firstLine.endIndex...]
        return rest.dropFirst(rest.starts(with: [0x0D, 0x0A]) ? 2 : 1)
    }
}

extension UInt8 {
    fileprivate var isCapital: Bool { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(self) }
}
