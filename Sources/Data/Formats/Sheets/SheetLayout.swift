import JSON
import Text
import Time
import Values

/// Where a sheet's rows start, and what its columns are called. Its first records tell.
package struct SheetLayout: Sendable {
    /// So many rows are looked at to find the header.
    private static let sampleSize: Int = 200

    let dialect: Dialect
    private(set) var names: [String] = []
    /// The header's bytes and its number of cells; `nil` if the first row is a row.
    private(set) var heading: (range: Range<Int>, cellCount: Int)?
    /// Where the header starts, or else the first row.
    let start: (offset: Int, line: Int)
    /// A header typed as `a, b` shows that a space after the separator is no part of a cell.
    let dropsSpaces: Bool
    /// Whether the text's cells are all in quotes, so that quotes around one say nothing.
    let quotesAllText: Bool
    private(set) var notes: [String] = []

    /// `nil` if there is nothing in the bytes.
    init?(of bytes: Bytes, usual: UInt8, hasHeader: Bool?) throws {
        dialect = Dialect(of: bytes, usual: usual)
        let sample = dialect.scanner(of: bytes, from: dialect.start.offset, line: dialect.start.line).sample(
            Self.sampleSize)
        guard let position = try Self.positionOfFirstRow(among: sample) else { return nil }
        let (first, below) = (sample[position], sample[(position + 1)...])
        start = (first.range.lowerBound, first.line)
        dropsSpaces = first.isSpaced
        let label = first.fields.indices.first { !first.cells[$0].isEmpty } ?? 0
        quotesAllText = first.fields[label].isQuoted && below.first?.fields.dropFirst(label).first?.isQuoted != false

        // A spreadsheet may save empty columns beside the table.
        let width = sample[position...].map(\.filledWidth).max() ?? 0
        if hasHeader ?? !isRow(first, like: below) {
            heading = (first.range, first.cells.count)
            if position > 0 { notes.append("Took line \(first.line) as the header, and what is above it as a title.") }
            name(after: first, width: min(width, first.cells.count))
        } else {
            names = (0..<width).map(Self.letters)
            if hasHeader == nil {
                notes.append(
                    "Line \(first.line) is a row, so the columns are A, B and so on; header=true makes it the header.")
            }
        }
        if dialect.commentLines > 0 { notes.append("Passed over \(dialect.commentLines.counted("comment line")).") }
    }

    /// The name of a spreadsheet's column: A to Z, then AA.
    package static func letters(_ position: Int) -> String {
        (position < 26 ? "" : letters(position / 26 - 1))
            + String(Unicode.Scalar(UInt8(ascii: "A") + UInt8(position % 26)))
    }

    /// Whether apish has marked a cell to be taken as it is, whatever it looks like.
    func isMarked(_ field: RecordScanner.Field, text: some Sequence<UInt8>) -> Bool {
        (field.isQuoted && !quotesAllText) || (dialect.hasEscapes && text.starts(with: TabEscapes.literalMark))
    }

    /// Lends a cell as it was meant, without what only the file needed.
    func withMeaning<Result>(of text: Bytes, isQuoted: Bool, _ body: (Bytes) -> Result) -> Result {
        let cell = dropsSpaces && !isQuoted ? Bytes(rebasing: text.drop { $0 == 0x20 }) : text
        guard dialect.hasEscapes, cell.contains(UInt8(ascii: "\\")) else {
            return body(FormulaGuard.removed(from: cell))
        }
        return TabEscapes.removed(from: cell).withUnsafeBufferPointer { body(FormulaGuard.removed(from: $0)) }
    }

    /// Whether it has a date or a fraction, in a column of such. Years and codes can head columns.
    private func isRow(_ first: SampleRecord, like below: ArraySlice<SampleRecord>) -> Bool {
        func kind(of cells: [String]) -> Reading.Kind {
            var survey = Survey(zone: .utc)
            for cell in cells { survey.take(JSON(cell)) }
            return survey.reading.kind
        }
        return zip(first.fields, first.cells).enumerated().contains { position, heading in
            let (field, cell) = heading
            let own = kind(of: [cell])
            guard own == .dates || (own == .numbers && cell.contains { $0 == "." || $0 == "," }) else { return false }
            let others = below.prefix(20).filter { position < $0.cells.count }
            let isQuotedAlone =
                field.isQuoted && !cell.utf8.contains(dialect.separator)
                && !others.contains { $0.fields[position].isQuoted }
            return !isQuotedAlone && kind(of: others.map { $0.cells[position] }) == own
        }
    }

    private mutating func name(after heading: SampleRecord, width: Int) {
        var taken: Set<[UInt8]> = []
        for (position, (field, cell)) in zip(heading.fields, heading.cells).prefix(width).enumerated() {
            let meant = cell.withBytes { withMeaning(of: $0, isQuoted: field.isQuoted) { String($0) } }
            let title = field.isQuoted || isMarked(field, text: cell.utf8) ? meant : meant.trimmed
            var name = title.isEmpty ? "column\(position + 1)" : title
            while !taken.insert(Array(name.utf8)).inserted { name += "_\(position + 1)" }
            if name != title { notes.append("Column \(position + 1) has no name of its own, and is called \(name).") }
            names.append(name)
        }
    }

    /// The first row that is as wide as most are. A row above it is a title if it has one cell, or an empty line below.
    private static func positionOfFirstRow(among records: [SampleRecord]) throws -> Int? {
        let counts = Dictionary(grouping: records.map(\.filledWidth).filter { $0 > 1 }, by: \.self).mapValues(\.count)
        // The commonest width, and of two that are as common the narrower.
        let usualWidth = counts.max { ($0.value, $1.key) < ($1.value, $0.key) }?.key ?? 1
        guard var position = records.firstIndex(where: { $0.couldHead(usualWidth) }) else { return nil }
        // A spreadsheet pads a title to the table's width, so that it looks like a header whose last name is missing.
        if records[position].filledWidth < usualWidth, let below = records.dropFirst(position + 1).first,
            below.line > records[position].line + 1, below.filledWidth >= usualWidth
        {
            position += 1
        }
        let (heading, above) = (records[position], records[..<position])
        guard let last = above.last else { return position }
        let isSetApart = heading.line > last.line + 1
        // In one column of text such as `Smith, J`, the first row is still the header.
        let hasFewWideRows = counts.values.reduce(0, +) <= max(above.count - 1, 1)
        let isOneColumn = !isSetApart && (heading.isSpaced || hasFewWideRows)
        if let rival = above.first(where: { isOneColumn || (!isSetApart && $0.filledCells > 1) }) {
            throw tooWide(
                line: heading.line, cells: heading.filledWidth, forLine: rival.line, naming: rival.filledWidth)
        }
        return position
    }

    static func tooWide(line: Int, cells: Int, forLine headingLine: Int, naming width: Int) -> DecodingMistake {
        DecodingMistake(
            line: line,
            message: "this row has \(cells) cells, but the header on line \(headingLine) names \(width); "
                + "quote a cell that holds the separator, or take out any lines above the header")
    }
}
