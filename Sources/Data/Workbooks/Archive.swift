import CMinizip
import Essentials
import Failures
import Formats
import JSON
import Platform

/// A zip file whose parts are XML.
final class Archive {
    private let handle: unzFile
    /// How many more bytes may be unpacked.
    private var room: Int
    private let limit: Int

    init(_ file: File, limit: Int) throws {
        guard let handle = unzOpen64(file.path) else { throw Failure(WorkbookProblem.notAWorkbook) }
        (self.handle, self.room, self.limit) = (handle, limit, limit)
    }

    deinit { unzClose(handle) }

    /// The root element of a part, with no prefixes in its names; null if there is no such part.
    func root(of path: String) throws -> JSON {
        let reader = XMLReader(keepingSpaces: true)
        guard has(path) else { return .null }
        try scan(path, telling: reader)
        return reader.document.members.first?.value ?? .null
    }

    /// Whether it has a part, in any letter case. That part is then the current one.
    func has(_ path: String) -> Bool { unzLocateFile(handle, path, 2) == UNZ_OK }

    func scan(_ path: String, telling listener: any XMLListener) throws {
        guard has(path), unzOpenCurrentFile(handle) == UNZ_OK else { throw Failure(WorkbookProblem.notAWorkbook) }
        var (bytes, piece) = ([UInt8](), [UInt8](repeating: 0, count: 1 << 16))
        var count: Int32
        repeat {
            count = unzReadCurrentFile(handle, &piece, UInt32(piece.count))
            bytes += piece.prefix(max(Int(count), 0))
            guard bytes.count <= room else { throw Gzip.Fault.tooLarge(limit: limit) }
        } while count > 0
        room -= bytes.count
        guard unzCloseCurrentFile(handle) == UNZ_OK, count == 0 else { throw Failure(WorkbookProblem.notAWorkbook) }
        try XMLScanner.scan(String(decoding: bytes, as: UTF8.self), droppingPrefixes: true, telling: listener)
    }
}
