import Essentials
import Failures
import Text
import Values

/// Reads CSV or TSV piece by piece, as people and spreadsheets save them.
struct SheetReader: TableReader {
    private let content: Content
    private let options: TableOptions
    let layout: SheetLayout?
    private var pieces: Pieces<SheetPart>
    /// The bytes that have been read and are no rows yet, and where in them the next row starts.
    private var pending: Data
    private var place: (offset: Int, line: Int)
    private var isFirst: Bool = true
    private var hasReadAll: Bool
    /// Empty rows so far, and those of them that stood between others.
    private var gaps: (all: Int, inner: Int) = (0, 0)
    /// The places of the rows, for a change to a sheet that is read as one piece.
    private(set) var places: [SheetPart.Place] = []
    var keepsTotals: Bool = false

    /// - Parameter content: Text in UTF-8 that can be read twice.
    init(_ content: Content, usualSeparator: UInt8, options: TableOptions, firstPieceSize: Int) throws {
        self.content = content
        self.options = options
        let size = content.size ?? 0
        hasReadAll = size - firstPieceSize < Content.tailSize
        pending = try content.piece(at: 0, upTo: hasReadAll ? size : firstPieceSize)
        layout = try pending.withBytes { try SheetLayout(of: $0, usual: usualSeparator, hasHeader: options.hasHeader) }
        place = layout?.start ?? (0, 1)
        pieces = Pieces(of: content, from: pending.count) { [layout] bytes in
            guard let layout else { return nil }
            // Any line below the header will do, since a guess that fails is not used.
            let start = (offset: 0, line: layout.start.line + 1)
            let part = try? bytes.withBytes { try SheetPart(in: $0, from: start, by: layout, isLast: false) }
            return part?.end == bytes.count ? part : nil
        }
    }

    mutating func next() throws -> Decoded? {
        guard isFirst || !hasReadAll else { return nil }
        defer { isFirst = false }
        guard let layout else {
            hasReadAll = true
            return Decoded(rows: [])
        }
        var part = try isFirst ? takePending(by: layout) : nextPart(by: layout)
        while part.rows.isEmpty, !hasReadAll { part = try nextPart(by: layout) }
        var decoded = Decoded(rows: part.rows, header: layout.names)
        decoded.separator = layout.dialect.separator
        decoded.notes = isFirst ? layout.notes : []
        guard hasReadAll else { return decoded }
        places = part.places
        if gaps.inner > 0 { decoded.notes.append("Passed over \(gaps.inner.counted("empty row")).") }
        if !keepsTotals, !part.labelled.isEmpty { try leaveOutTotals(of: &decoded, at: part.labelled) }
        return decoded
    }

    private mutating func nextPart(by layout: SheetLayout) throws -> SheetPart {
        pending = Data(pending.dropFirst(exchange(&place.offset, with: 0)))
        guard pending.count <= options.limit else {
            throw DecodingMistake(line: place.line, message: "a row is larger than --max-body", isPastLimit: true)
        }
        // A row longer than a piece doubles what is read, so that it is scanned only a few times.
        let wanted = pending.count * 2
        repeat {
            let piece = try pieces.next()
            if pending.isEmpty, let part = piece.guess { return counting(part) }
            pending += piece.bytes
            hasReadAll = piece.isLast
        } while pending.count < wanted && !hasReadAll
        return try takePending(by: layout)
    }

    private mutating func takePending(by layout: SheetLayout) throws -> SheetPart {
        let part = try pending.withBytes { try SheetPart(in: $0, from: place, by: layout, isLast: hasReadAll) }
        place.offset = part.end
        return counting(part)
    }

    private mutating func counting(_ part: SheetPart) -> SheetPart {
        place.line += part.lineCount
        if !part.rows.isEmpty { gaps.inner = gaps.all + part.gaps.inner }
        gaps.all += part.gaps.all
        return part
    }

    private func leaveOutTotals(of decoded: inout Decoded, at labelled: [Int]) throws {
        var totals = TotalRows(
            survey: options.survey, source: NotationSource(rows: decoded.rows, separator: decoded.separator))
        let kept =
            try isFirst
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
