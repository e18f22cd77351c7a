import Essentials
import JSON
import Text

/// The rows of a file, as people and spreadsheets save them.
package struct LoadedRows {
    package struct Mistake: Error, Equatable {
        package let line: Int
        package let message: String
    }

    package private(set) var rows: [JSON] = []
    /// The header of separated text, which is known even where no row follows it.
    package private(set) var header: [String]?
    package private(set) var isRecord: Bool = false
    /// What was passed over or renamed.
    package private(set) var notes: [String] = []

    package init(json text: String) throws {
        do {
            let json = try JSON(parsing: text)
            rows = json.kind == .array ? json.elements : [json]
            isRecord = json.kind != .array
        } catch {
            // `.json` is a common name for JSON Lines too.
            guard let lines = try? LoadedRows(jsonLines: text), lines.rows.count > 1 else { throw error }
            self = lines
        }
    }

    package init(jsonLines text: String) throws {
        let lines = Data(text.utf8).split(
            separator: text.utf8.contains(0x0A) ? 0x0A : 0x0D, omittingEmptySubsequences: false)
        for (position, line) in lines.enumerated() where line.contains(where: { $0 > 0x20 }) {
            do {
                rows.append(try JSON(parsing: line))
            } catch {
                throw Mistake(
                    line: position + 1,
                    message: "\(error.summary) at column \(error.column); each line must be one value")
            }
        }
    }

    /// Reads CSV or TSV. Every cell becomes a string, so leading zeros stay.
    package init(separated text: String, usualSeparator: Unicode.Scalar) throws {
        let bytes = Array(text.utf8)
        let dialect = Dialect(of: bytes, usual: UInt8(ascii: usualSeparator))
        let top = Array(dialect.records(in: bytes).lazy.filter { $0.filledCells > 0 }.prefix(200))
        guard let heading = try heading(among: top) else { return }
        // A header typed as `a, b` shows that a space after the separator is no part of a cell.
        let isSpaced = heading.isSpaced
        func value(_ cell: String) -> String {
            FormulaGuard.removing(from: dialect.unescaped(isSpaced ? String(cell.drop { $0 == " " }) : cell))
        }
        let width = min(top.filter { $0.line >= heading.line }.map(\.filledWidth).max() ?? 0, heading.cells.count)
        let names = names(from: heading.cells.prefix(width).map(value))
        var gaps = 0
        var innerGaps = 0
        header = names
        for record in dialect.records(in: bytes) where record.line >= heading.line {
            guard !record.hasBadQuote else {
                throw Mistake(
                    line: record.line,
                    message: "a quote is not closed at the end of its cell; write \"\" for one inside")
            }
            guard record.filledWidth <= names.count else { throw Self.tooWide(record, for: heading) }
            guard record.line > heading.line else { continue }
            // One `""` is how apish marks a row with no value in it.
            guard record.filledCells > 0 || record.quotedCells == 1 else {
                gaps += 1
                continue
            }
            innerGaps = gaps
            let cells = record.cells + repeatElement("", count: max(names.count - record.cells.count, 0))
            rows.append(JSON(object: zip(names, cells).map { ($0, JSON(value($1))) }))
        }
        if innerGaps > 0 { notes.append("Passed over \(innerGaps) empty \(innerGaps == 1 ? "row" : "rows").") }
    }

    /// The first row that is as wide as most are. A row above it is a title if it has one cell, or an empty line below.
    private mutating func heading(among records: [RecordScanner.Record]) throws -> RecordScanner.Record? {
        let counts = Dictionary(grouping: records.map(\.filledWidth).filter { $0 > 1 }, by: \.self).mapValues(\.count)
        let usualWidth = counts.max { ($0.value, $1.key) < ($1.value, $0.key) }?.key ?? 1
        guard let position = records.firstIndex(where: { $0.couldHead(usualWidth) }) else { return nil }
        let heading = records[position]
        let above = records[..<position]
        guard let last = above.last else { return heading }
        let isSetApart = heading.line > last.line + 1
        // In one column of text such as `Smith, J`, the first row is still the header.
        let isOneColumn = !isSetApart && (heading.isSpaced || counts.values.reduce(0, +) <= max(above.count - 1, 1))
        if let rival = above.first(where: { isOneColumn || (!isSetApart && $0.filledCells > 1) }) {
            throw Self.tooWide(heading, for: rival)
        }
        notes.append("Took line \(heading.line) as the header, and what is above it as a title.")
        return heading
    }

    private mutating func names(from cells: [String]) -> [String] {
        var taken: Set<String> = []
        return cells.enumerated().map { position, cell in
            let title = cell.trimmed
            var name = title.isEmpty ? "column\(position + 1)" : title
            while !taken.insert(name).inserted { name += "_\(position + 1)" }
            if name != title { notes.append("Column \(position + 1) has no name of its own, and is called \(name).") }
            return name
        }
    }

    private static func tooWide(_ record: RecordScanner.Record, for heading: RecordScanner.Record) -> Mistake {
        Mistake(
            line: record.line,
            message:
                "this row has \(record.filledWidth) cells, "
                + "but the header on line \(heading.line) has \(heading.filledWidth); "
                + "quote a cell that holds the separator, or put an empty line below a title")
    }
}
