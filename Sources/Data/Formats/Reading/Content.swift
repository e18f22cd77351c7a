import Essentials
import Failures
import Platform
import Text

/// The bytes of a file or an answer, which can be read piece by piece.
package struct Content: Sendable {
    private enum Source: Sendable {
        case data(Data)
        /// A pipe has no size.
        case file(FileReader, size: Int?)
    }

    /// Small enough for a piece to stay in the processor's cache.
    static let pieceSize: Int = 1 << 19
    /// The last piece has at least so many bytes, so that it holds a sheet's row of totals with any footnotes below it.
    static let tailSize: Int = 1 << 14
    private static let byteOrderMarks: [(bytes: [UInt8], encoding: String)] = [
        ([0xEF, 0xBB, 0xBF], "utf-8"), ([0xFF, 0xFE, 0, 0], "utf-32"), ([0, 0, 0xFE, 0xFF], "utf-32"),
        ([0xFF, 0xFE], "utf-16"), ([0xFE, 0xFF], "utf-16"),
    ]

    private let source: Source
    /// The encoding that a server has named.
    private var declaredEncoding: String?

    package init(_ data: Data, declaredEncoding: String? = nil) {
        source = .data(data.startIndex == 0 ? data : Data(data))
        self.declaredEncoding = declaredEncoding
    }

    /// What an append has left half done is no part of it.
    package init(_ reader: FileReader) {
        let size = LockedFile.sizeBeforeUnfinishedAppend(to: reader.file) ?? reader.file.size
        source = .file(reader, size: reader.isRegularFile ? size : nil)
    }

    package var file: File? { if case .file(let reader, _) = source { reader.file } else { nil } }

    /// `nil` for a pipe, which can be read only once, and in order.
    var size: Int? {
        switch source {
        case .data(let data): data.count
        case .file(_, let size): size
        }
    }

    /// No bytes at the end.
    func piece(at offset: Int, upTo count: Int = pieceSize) throws -> Data {
        switch source {
        case .data(let data): Data(data.dropFirst(offset).prefix(count))
        case .file(let reader, let size?): try reader.read(min(count, max(size - offset, 0)), at: offset)
        case .file(let reader, nil): try reader.descriptor.read(upTo: count)
        }
    }

    package func whole(limit: Int) throws -> Data {
        switch source {
        case .data(let data): return data
        case .file(let reader, nil): return try reader.descriptor.readAll(limit: limit)
        case .file(let reader, let size?):
            guard size <= limit else { throw FileError.tooLarge(reader.file, limit: limit) }
            return try reader.read(size, at: 0)
        }
    }

    /// The text in UTF-8: unpacked, decoded, and out of any Markdown fence. Plain text still comes from its source.
    package func text(options: TableOptions) throws -> Content {
        let start = size == nil ? Data() : try piece(at: 0, upTo: 1024)
        if Gzip.starts(start) || (size == nil && file?.isPacked == true) {
            let unpacked = try Gzip.unpack(whole(limit: options.limit), limit: options.limit)
            return try Content(unpacked, declaredEncoding: declaredEncoding).decoded(options: options)
        }
        return try decoded(options: options)
    }

    /// The encoding that a byte-order mark names, the user, the server, or the first line of an XML document.
    package func encoding(options: TableOptions) throws -> String {
        let start = size == nil ? Data() : try piece(at: 0, upTo: 200)
        let marked = Self.byteOrderMarks.first { start.starts(with: $0.bytes) }?.encoding
        return (marked ?? options.encoding ?? declaredEncoding ?? Self.encoding(ofXML: start) ?? "utf-8").lowercased()
    }

    private func decoded(options: TableOptions) throws -> Content {
        let encoding = try encoding(options: options)
        guard encoding != "utf-8" else { return try unfenced(limit: options.limit) }
        guard let text = String(try whole(limit: options.limit), charset: encoding) else {
            throw Failure(FormatProblem.notInEncoding(encoding))
        }
        return try Content(Data(text.utf8)).unfenced(limit: options.limit)
    }

    private static func encoding(ofXML start: Data) -> String? {
        guard start.drop(while: { $0 <= 0x20 }).starts(with: "<?xml".utf8) else { return nil }
        let line = String(decoding: start, as: UTF8.self)
        return line.firstMatch(of: /<\?xml[^>]*encoding\s*=\s*["']([^"']+)/).map { String($0.1) }
    }

    var isFenced: Bool {
        size != nil && (try? piece(at: 0, upTo: 64))?.drop { $0 <= 0x20 || $0 > 0x7F }.starts(with: "```".utf8) == true
    }

    /// The fence's first line stays as an empty one, so that lines keep their numbers.
    private func unfenced(limit: Int) throws -> Content {
        guard isFenced else { return self }
        let inside = try whole(limit: limit).drop { $0 != UInt8(ascii: "`") }.drop { $0 != 0x0A && $0 != 0x0D }
        let end = inside.firstRange(of: Data("\n```".utf8))?.lowerBound
        return Content(Data(inside[..<(end.map { $0 + 1 } ?? inside.endIndex)]))
    }
}
