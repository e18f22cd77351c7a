import Essentials
import JSON
import Platform
import Rows
import Text

/// A row on each line.
struct JSONLinesFormat: TableFormat {
    let endings: [String] = ["jsonl", "ndjson"]
    let mediaTypes: [String] = [
        "application/x-ndjson", "application/ndjson", "application/jsonl", "application/x-jsonlines",
        "application/jsonlines", "application/stream+json",
    ]
    let abilities: FormatAbilities = [.reading, .writing, .adding]

    func reader(of content: Content, options: TableOptions) throws -> any TableReader {
        JSONLinesReader(content: try content.text(options: options), limit: options.limit)
    }

    func writer(to file: File, options: TableOptions) throws -> any TableWriter {
        try TextWriter(.jsonl, to: file, options: options.writing)
    }

    func add(_ batch: Batch, to locked: LockedFile, merge: RowMerge?, options: TableOptions) throws {
        guard merge == nil, let separator = try separatorForAppending(to: locked.file, options: options) else {
            return try rewrite(locked, adding: batch, merge: merge, options: options)
        }
        if !options.isTrial { try locked.append(separator + batch.encoded(as: .jsonl)) }
    }

    /// What must come before new lines; `nil` unless the file is plain UTF-8 that starts and ends with a whole object.
    private func separatorForAppending(to file: File, options: TableOptions) throws -> [UInt8]? {
        guard let size = file.size, size > 0 else { return [] }
        let content = Content(try FileReader(file))
        guard try content.piece(at: 0, upTo: 1).first == UInt8(ascii: "{") else { return nil }
        let tail = try content.piece(at: max(size - Content.pieceSize / 8, 0))
        guard tail.last != 0x0A else { return [] }
        let lastLine = tail[(tail.lastIndex(of: 0x0A) ?? tail.startIndex)...]
        return (try? JSON(parsing: Data(lastLine))) == nil ? nil : [0x0A]
    }
}

private struct JSONLinesReader: TableReader {
    private typealias Guess = (rows: [JSON], parser: JSONSequenceParser)

    private let file: File?
    private let limit: Int
    private var pieces: Pieces<Guess>
    private var parser: JSONSequenceParser = .init()
    private var isFirst: Bool = true
    private var hasEnded: Bool = false

    init(content: Content, limit: Int) {
        file = content.file
        self.limit = limit
        pieces = Pieces(of: content, from: 0) { bytes in
            var parser = JSONSequenceParser()
            guard let rows = try? parser.values(adding: bytes, isEnd: false), parser.heldBytes == 0 else { return nil }
            return (rows, parser)
        }
    }

    mutating func next() throws -> Decoded? {
        guard !hasEnded else { return nil }

        var rows = try nextRows()
        // A file that is one array of objects gives its elements.
        if exchange(&isFirst, with: false), rows.count == 1, rows[0][0].kind == .object {
            rows += try nextRows()
            if rows.count == 1 { rows = rows[0].elements }
        }
        return Decoded(rows: rows)
    }

    /// At least one row, unless the file has ended.
    private mutating func nextRows() throws -> [JSON] {
        while !hasEnded {
            let rows = try rows(in: pieces.next())
            if !rows.isEmpty { return rows }
        }
        return []
    }

    private mutating func rows(in piece: Pieces<Guess>.Piece) throws -> [JSON] {
        hasEnded = piece.isLast
        if parser.heldBytes == 0, let guess = piece.guess {
            parser.skip(readBy: guess.parser)
            return guess.rows
        }
        let rows = try parser.values(adding: piece.bytes, isEnd: hasEnded)
        guard parser.heldBytes <= limit else { throw FileError.tooLarge(file ?? File("a row"), limit: limit) }
        return rows
    }
}
