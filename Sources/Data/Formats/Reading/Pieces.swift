import Essentials
import Platform

/// The rest of a text, in pieces that end with a line wherever they can.
///
/// Other cores read the next pieces meanwhile, and parse each on the guess that it starts with a row. The reader takes
/// that guess if the piece before did end with one, and else parses the bytes itself.
struct Pieces<Guess: Sendable> {
    struct Piece: Sendable {
        let bytes: Data
        let isLast: Bool
        /// `nil` for the last piece, and for one that is not whole rows.
        var guess: Guess?
    }

    /// Enough that no core waits for another.
    private static var piecesAhead: Int { 4 }
    /// How far the end of a line is looked for.
    private static var reach: Int { 1 << 13 }

    private let content: Content
    private let guess: @Sendable (Data) -> Guess?
    /// Where the pieces that are on their way end.
    private var offset: Int
    private var ahead: [Background<Result<Piece, any Error>>] = []

    init(of content: Content, from offset: Int, guess: @escaping @Sendable (Data) -> Guess?) {
        self.content = content
        self.offset = offset
        self.guess = guess
    }

    /// It must not be asked again after the last piece.
    mutating func next() throws -> Piece {
        guard let size = content.size else {
            let bytes = try content.piece(at: offset)
            return Piece(bytes: bytes, isLast: bytes.isEmpty)
        }
        // A reader that stops after the first piece should start no other.
        guard offset > 0 else { return try Self.read(nextRange(before: size), of: content) }
        while ahead.isEmpty || (ahead.count <= Self.piecesAhead && offset < size) {
            let range = try nextRange(before: size)
            ahead.append(
                Background { [content, guess] in
                    Result {
                        var piece = try Self.read(range, of: content)
                        if !piece.isLast { piece.guess = guess(piece.bytes) }
                        return piece
                    }
                })
        }
        return try ahead.removeFirst().value.get()
    }

    private mutating func nextRange(before size: Int) throws -> Range<Int> {
        var end = offset + Content.pieceSize
        if size - end < Content.tailSize + Self.reach {
            end = max(size, offset)
        } else if let lineEnd = try content.piece(at: end, upTo: Self.reach).firstIndex(of: 0x0A) {
            end += lineEnd + 1
        }
        return exchange(&offset, with: end)..<end
    }

    /// A file that has shrunk ends where its bytes do.
    private static func read(_ range: Range<Int>, of content: Content) throws -> Piece {
        let bytes = try content.piece(at: range.lowerBound, upTo: range.count)
        return Piece(bytes: bytes, isLast: range.upperBound >= content.size ?? 0 || bytes.count < range.count)
    }
}
