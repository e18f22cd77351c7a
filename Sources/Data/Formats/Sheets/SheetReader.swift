import Essentials
import Failures
import JSON
import Text
import Values

/// Reads CSV or TSV piece by piece, as people and spreadsheets save them. Every cell becomes a string, so leading zeros stay.
struct SheetReader: TableReader {
    /// Where a row stands in its piece.
    typealias Place = (range: Range<Int>, cellCount: Int)

    /// The last piece has at least so many bytes, so that it holds a row of totals with any footnotes below it.
    private static let tailSize: Int = 1 << 14

    private let content: Content
    private let options: TableOptions
    let layout: SheetLayout?
    /// The bytes that have been read and are no rows yet, and how far the content has been read.
    private var pending: Data
    private var offset: Int
    private var place: (offset: Int, line: Int)
    private var isFirst: Bool = true
    private var hasEnded: Bool = false
    /// Empty rows so far, and those of them that stood between others.
    private var gaps: (all: Int, inner: Int) = (0, 0)
    /// Set to collect the places of the rows, for a change to a sheet that is read as one piece.
    var places: [Place]?
    var keepsTotals: Bool = false

    /// - Parameter content: Text in UTF-8 that can be read twice.
    init(_ content: Content, usualSeparator: UInt8, options: TableOptions, firstPieceSize: Int) throws {
        self.content = content
        self.options = options
        pending = try Self.piece(of: content, at: 0, size: firstPieceSize)
        offset = pending.count
        layout = try pending.withBytes { try SheetLayout(of: $0, usual: usualSeparator, hasHeader: options.hasHeader) }
        place = layout?.start ?? (0, 1)
    }

    mutating func next() throws -> Decoded? {
        guard !hasEnded else { return nil }
        guard let layout else {
            hasEnded = true
            return Decoded(rows: [])
        }
        if !isFirst { try readPiece() }
        var (rows, labelled) = try takeRows(by: layout)
        while rows.isEmpty, !hasEnded {
            try readPiece()
            (rows, labelled) = try takeRows(by: layout)
        }

        var decoded = Decoded(rows: rows, header: layout.names)
        decoded.separator = layout.dialect.separator
        decoded.notes = isFirst ? layout.notes : []
        if hasEnded {
            if gaps.inner > 0 { decoded.notes.append("Passed over \(gaps.inner.counted("empty row")).") }
            if !keepsTotals, !labelled.isEmpty { try leaveOutTotals(of: &decoded, at: labelled, isWhole: isFirst) }
        }
        isFirst = false
        return decoded
    }

    private static func piece(of content: Content, at offset: Int, size: Int) throws -> Data {
        let rest = (content.size ?? 0) - offset
        return try content.piece(at: offset, upTo: rest - size < tailSize ? rest : size)
    }

    /// A row longer than a piece doubles what is read, so that it is scanned only a few times.
    private mutating func readPiece() throws {
        let rest = pending.dropFirst(place.offset)
        guard rest.count <= options.limit else {
            throw DecodingMistake(line: place.line, message: "a row is larger than --max-body", isPastLimit: true)
        }
        let piece = try Self.piece(of: content, at: offset, size: max(Content.pieceSize, rest.count))
        // A file that has shrunk ends here.
        offset = piece.isEmpty ? content.size ?? 0 : offset + piece.count
        pending = Data(rest) + piece
        place.offset = 0
    }

    private mutating func takeRows(by layout: SheetLayout) throws -> (rows: [JSON], labelled: [Int]) {
        hasEnded = offset == content.size
        let (bytes, start) = (pending, place)
        return try bytes.withBytes { try rows(in: $0, from: start, by: layout) }
    }

    /// The whole rows in the bytes, and the positions of those that are labelled as totals.
    private mutating func rows(in bytes: Bytes, from start: (offset: Int, line: Int), by layout: SheetLayout) throws
        -> (rows: [JSON], labelled: [Int])
    {
        let builder = JSONBuilder(expectedSize: bytes.count * 3 / 2)
        let keys = layout.names.map(builder.key)
        var scanner = layout.dialect.scanner(of: bytes, from: start.offset, line: start.line)
        var (count, labelled) = (0, [Int]())
        while scanner.advance(), hasEnded || !scanner.mayBeUnfinished {
            place = (scanner.position, scanner.nextLine)
            try check(scanner, by: layout)
            if layout.heading != nil, scanner.line == layout.start.line { continue }
            guard isRow(scanner, by: layout) else {
                gaps.all += 1
                continue
            }
            gaps.inner = gaps.all
            if hasEnded, isLabelledAsTotal(scanner, by: layout) { labelled.append(count) }
            places?.append((scanner.range, scanner.fields.count))
            add(scanner, under: keys, by: layout, to: builder)
            count += 1
        }
        guard Bytes(rebasing: bytes[..<place.offset]).isUTF8 else {
            throw Failure(FormatProblem.notInEncoding("utf-8"))
        }
        return (try builder.finish(), labelled)
    }

    private func add(
        _ record: RecordScanner, under keys: [JSONBuilder.Key], by layout: SheetLayout, to builder: JSONBuilder
    ) {
        builder.addObject {
            for position in keys.indices {
                builder.add(keys[position])
                let field = position < record.fields.count ? record.fields[position] : .init(range: 0..<0)
                record.withText(of: field) { text in
                    layout.withMeaning(of: text, isQuoted: field.isQuoted) { builder.add(Cell(.string, $0)) }
                }
            }
        }
    }

    private func check(_ record: RecordScanner, by layout: SheetLayout) throws {
        guard !record.hasBadQuote else {
            let message = "a quote is not closed at the end of its cell; write \"\" for one inside"
            throw DecodingMistake(line: record.line, message: message)
        }
        guard record.fields.count > layout.names.count, let last = record.fields.lastIndex(where: record.isFilled),
            last >= layout.names.count
        else { return }
        throw SheetLayout.tooWide(
            line: record.line, cells: last + 1, forLine: layout.start.line, naming: layout.names.count)
    }

    /// apish marks a blank row of CSV by quoting one cell. In TSV, a row's spaces can show that it is one.
    private func isRow(_ record: RecordScanner, by layout: SheetLayout) -> Bool {
        if record.fields.contains(where: record.isFilled) { return true }
        let quoted = record.fields.count(where: \.isQuoted)
        let holdsSpaces = record.fields.count == layout.names.count && record.fields.contains { !$0.range.isEmpty }
        return quoted == 1 || (holdsSpaces && (layout.dialect.separator == 0x09 || quoted > 0))
    }

    private func isLabelledAsTotal(_ record: RecordScanner, by layout: SheetLayout) -> Bool {
        guard let label = record.fields.first(where: record.isFilled) else { return false }
        return record.withText(of: label) { TotalRows.isLabel($0) && !layout.isMarked(label, text: $0) }
    }

    private func leaveOutTotals(of decoded: inout Decoded, at labelled: [Int], isWhole: Bool) throws {
        var totals = TotalRows(
            survey: options.survey, source: NotationSource(rows: decoded.rows, separator: decoded.separator))
        let kept =
            try isWhole
            ? totals.leftOut(of: decoded.rows, labelled: labelled)
            : totals.leftOut(ofTail: decoded.rows, labelled: labelled) { visit in
                var again = try SheetReader(
                    content, usualSeparator: decoded.separator ?? 0, options: options, firstPieceSize: Content.pieceSize
                )
                again.keepsTotals = true
                while let part = try again.next() { visit(part.rows) }
            }
        guard kept.count < decoded.rows.count else { return }
        decoded.rows = kept
        decoded.endsInTotals = true
        decoded.notes.append(TotalRows.note)
    }
}

extension RecordScanner {
    fileprivate func isFilled(_ field: Field) -> Bool { bytes[field.range].contains { $0 > 0x20 } }
}

extension Bytes {
    fileprivate var isUTF8: Bool { reduce(0, |) < 0x80 || String(validating: self, as: UTF8.self) != nil }
}

extension Data {
    func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        try withUnsafeBytes { try body($0.assumingMemoryBound(to: UInt8.self)) }
    }
}
