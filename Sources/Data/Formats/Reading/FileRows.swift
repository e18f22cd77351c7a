import Failures
import Platform
import Rows
import Text

extension RowStream {
    /// The rows of a file. One in a format that allows it is read piece by piece, so its size does not matter to memory.
    ///
    /// - Parameter onDecoding: Is shown what a file held, for its notes and doubts, if it was read at once.
    package convenience init(
        reading file: File, with decoder: RowDecoder, limit: Int, at span: Span?, onDecoding: (Decoded) -> Void
    ) throws {
        do {
            if let streamDecoder = decoder.makeStreamDecoder?(), try !file.startsWithWideByteOrderMark(limit: limit) {
                self.init(try PiecewiseFile(file, decoder: streamDecoder, limit: limit, span: span))
                return
            }
            let decoded = try decoder.decode(file.text(limit: limit))
            onDecoding(decoded)
            var results = decoded.results
            results.origin = file.path
            results.footprint = Results.Footprint(bytes: file.size ?? 0)
            self.init(results)
        } catch {
            throw Failure(decoding: error, in: file.path, at: span)
        }
    }
}

/// Reads and parses a file's next pieces on another core, while the stages work on the last.
private final class PiecewiseFile: PageSource {
    private typealias Piece = (page: Results, decoder: any StreamDecoder)

    /// Small enough for a piece to stay in the processor's cache.
    private static let pieceSize: Int = 1 << 19

    /// Enough that neither core waits for the other to wake.
    private static let piecesAhead: Int = 4

    private let reader: FileReader
    private let limit: Int
    private let span: Span?
    private var decoder: any StreamDecoder
    private var ahead: [Task<Piece, any Error>] = []

    init(_ file: File, decoder: any StreamDecoder, limit: Int, span: Span?) throws {
        reader = try FileReader(file)
        self.decoder = decoder
        self.limit = limit
        self.span = span
    }

    deinit { for task in ahead { task.cancel() } }

    func nextPage() async throws -> Results {
        try Task.checkCancellation()
        do {
            let piece =
                ahead.isEmpty
                ? try Self.readPiece(from: reader, with: decoder, limit: limit) : try await ahead.removeFirst().value
            decoder = piece.decoder
            // A pipe may keep a read waiting, and only this task is told of Ctrl-C.
            while !piece.page.isLast, reader.isRegularFile, ahead.count < Self.piecesAhead {
                ahead.append(PiecewiseFile.startReading(from: reader, after: ahead.last, or: piece, limit: limit))
            }
            return piece.page
        } catch {
            throw Failure(decoding: error, in: reader.file.path, at: span)
        }
    }

    /// Each piece goes on with the decoder of the one before, so the tasks run in their order.
    private static func startReading(
        from reader: FileReader, after task: Task<Piece, any Error>?, or piece: Piece, limit: Int
    ) -> Task<Piece, any Error> {
        Task.detached {
            let before = try await task?.value ?? piece
            return before.page.isLast
                ? before : try PiecewiseFile.readPiece(from: reader, with: before.decoder, limit: limit)
        }
    }

    private static func readPiece(from reader: FileReader, with decoder: any StreamDecoder, limit: Int) throws -> Piece
    {
        var decoder = decoder
        let bytes = try reader.descriptor.read(upTo: pieceSize)
        let isEnd = bytes.isEmpty || (reader.isRegularFile && bytes.count < pieceSize)
        var page = Results(records: try decoder.values(adding: bytes, isEnd: isEnd))
        guard decoder.heldBytes <= limit else { throw FileError.tooLarge(reader.file, limit: limit) }
        page.isLast = isEnd
        page.origin = reader.file.path
        page.footprint = Results.Footprint(bytes: bytes.count)
        return (page, decoder)
    }
}

extension File {
    /// Whether it is UTF-16 or UTF-32, as Windows' shell writes. Also throws if it is too large.
    fileprivate func startsWithWideByteOrderMark(limit: Int) throws -> Bool {
        try checkSize(limit)
        guard size ?? 0 >= 2 else { return false }
        let reader = try FileReader(self)
        return [0xFF, 0xFE, 0].contains(try withExtendedLifetime(reader) { try reader.descriptor.read(upTo: 1) }.first)
    }
}
