import JSON
import Rows
import Text

/// CSV or TSV, as people and spreadsheets save them. Every cell becomes a string, so leading zeros stay.
struct SeparatedText {
    private typealias Record = RecordScanner.Record

    /// So many rows are looked at to find the header.
    private static let sampleSize: Int = 200

    /// Where the header and the rows stand in the bytes.
    struct Layout {
        typealias Place = (start: Int, end: Int, cellCount: Int)

        let heading: Place
        /// The number of columns.
        let width: Int
        var rows: [Place] = []
    }

    let bytes: [UInt8]
    let dialect: Dialect
    /// The first records that have anything in them.
    private let sample: [Record]

    init(_ text: String, usualSeparator: Unicode.Scalar) {
        bytes = Array(text.trimmingPrefix("\u{FEFF}").utf8)
        dialect = Dialect(of: bytes, usual: UInt8(ascii: usualSeparator))
        sample = Array(dialect.records(in: bytes).lazy.filter { $0.filledCells > 0 }.prefix(Self.sampleSize))
    }

    func decoded() throws -> Decoded {
        var notes: [String] = []
        guard let heading = try Self.heading(among: sample, notes: &notes) else { return Decoded(rows: []) }
        let wasFirst = notes.isEmpty
        if dialect.commentLines > 0 { notes.append("Passed over \(dialect.commentLines.counted("comment line")).") }
        let titles = Array(values(of: heading, under: heading).prefix(width(under: heading)))
        let names = Self.names(from: titles, notes: &notes)
        var table = JSONTableBuilder(keys: names)
        let gaps = try forEachRow(below: heading) { record in
            let padding = repeatElement("", count: max(names.count - record.cells.count, 0))
            guard table.append(values(of: record, under: heading) + padding) else {
                throw DecodingMistake(line: record.line, message: "the table is larger than 2 GB", isPastLimit: true)
            }
        }
        var decoded = Decoded(rows: table.finish())
        decoded.header = names
        decoded.notes = notes + (gaps > 0 ? ["Passed over \(gaps.counted("empty row"))."] : [])
        decoded.doubts = [
            TableDoubts.aboutHeader(titles, onLine: heading.line, wasFirst: wasFirst),
            TableDoubts.aboutLastRow(of: decoded.rows) ?? TableDoubts.aboutSums(in: decoded.rows),
            dialect.separator == UInt8(ascii: ";") ? TableDoubts.aboutPoints(in: decoded.rows) : nil,
        ].compactMap(\.self)
        return decoded
    }

    /// `nil` if there is no header.
    func layout() throws -> Layout? {
        var notes: [String] = []
        guard let heading = try Self.heading(among: sample, notes: &notes) else { return nil }
        var layout = Layout(heading: (heading.start, heading.end, heading.cells.count), width: width(under: heading))
        _ = try forEachRow(below: heading) { layout.rows.append(($0.start, $0.end, $0.cells.count)) }
        return layout
    }

    /// A spreadsheet may save empty columns beside the table.
    private func width(under heading: Record) -> Int {
        min(sample.filter { $0.line >= heading.line }.map(\.filledWidth).max() ?? 0, heading.cells.count)
    }

    /// Returns how many empty rows it passed over between the others.
    private func forEachRow(below heading: Record, _ visit: (Record) throws -> Void) throws -> Int {
        let width = width(under: heading)
        var gaps = 0
        var gapsBetweenRows = 0
        for record in dialect.records(in: bytes) where record.line >= heading.line {
            try Task.checkCancellation()
            guard !record.hasBadQuote else {
                throw DecodingMistake(
                    line: record.line,
                    message: "a quote is not closed at the end of its cell; write \"\" for one inside")
            }
            guard record.filledWidth <= width else { throw Self.tooWide(record, for: heading) }
            guard record.line > heading.line else { continue }
            guard isRow(record, width: width) else {
                gaps += 1
                continue
            }
            gapsBetweenRows = gaps
            try visit(record)
        }
        return gapsBetweenRows
    }

    /// apish marks a blank row of CSV by quoting one cell. In TSV, only a row's spaces can show that it is one.
    private func isRow(_ record: Record, width: Int) -> Bool {
        if record.filledCells > 0 || record.quotedPositions.count == 1 { return true }
        let holdsSpaces = record.cells.count == width && record.cells.contains { !$0.isEmpty }
        return holdsSpaces && (dialect.separator == 0x09 || !record.quotedPositions.isEmpty)
    }

    private func values(of record: Record, under heading: Record) -> [String] {
        // A header typed as `a, b` shows that a space after the separator is no part of a cell.
        let dropsSpaces = heading.isSpaced
        return record.cells.enumerated().map { position, cell in
            let isPadded = dropsSpaces && !record.quotedPositions.contains(position)
            return FormulaGuard.removing(from: dialect.unescaped(isPadded ? String(cell.drop { $0 == " " }) : cell))
        }
    }

    /// The first row that is as wide as most are. A row above it is a title if it has one cell, or an empty line below.
    private static func heading(among records: [Record], notes: inout [String]) throws -> Record? {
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
        let heading = records[position]
        let above = records[..<position]
        guard let last = above.last else { return heading }
        let isSetApart = heading.line > last.line + 1
        // In one column of text such as `Smith, J`, the first row is still the header.
        let hasFewWideRows = counts.values.reduce(0, +) <= max(above.count - 1, 1)
        let isOneColumn = !isSetApart && (heading.isSpaced || hasFewWideRows)
        if let rival = above.first(where: { isOneColumn || (!isSetApart && $0.filledCells > 1) }) {
            throw tooWide(heading, for: rival)
        }
        notes.append("Took line \(heading.line) as the header, and what is above it as a title.")
        return heading
    }

    private static func names(from cells: [String], notes: inout [String]) -> [String] {
        var taken: Set<String> = []
        return cells.enumerated().map { position, cell in
            let title = cell.trimmed
            var name = title.isEmpty ? "column\(position + 1)" : title
            while !taken.insert(name).inserted { name += "_\(position + 1)" }
            if name != title { notes.append("Column \(position + 1) has no name of its own, and is called \(name).") }
            return name
        }
    }

    private static func tooWide(_ record: Record, for heading: Record) -> DecodingMistake {
        DecodingMistake(
            line: record.line,
            message: "this row has \(record.filledWidth) cells, but the header on line \(heading.line) names "
                + "\(heading.filledWidth); quote a cell that holds the separator, or take out any lines above the header"
        )
    }
}
