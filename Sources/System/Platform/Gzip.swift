import CZlib
import Essentials

/// Unpacks gzip, or what HTTP calls deflate, from bytes that come piece by piece.
package final class Gzip {
    package enum Fault: Error, CustomStringConvertible {
        case damaged, cutShort
        case tooLarge(limit: Int)

        package var description: String {
            switch self {
            case .damaged: "the compressed data is damaged"
            case .cutShort: "the compressed data is cut short"
            case .tooLarge(let limit): "unpacked, it is larger than the limit of \(limit >> 20) MB"
            }
        }
    }

    /// zlib keeps the address of its stream, so that must not move.
    private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
    private var isBetweenMembers: Bool = true

    package init() {
        stream.initialize(to: z_stream())
        inflate_start(stream)
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    package static func starts(_ data: Data) -> Bool { data.starts(with: [0x1F, 0x8B]) }

    package static func unpack(_ data: Data, limit: Int) throws(Fault) -> Data {
        let gzip = Gzip()
        let unpacked = try gzip.unpack(data, limit: limit)
        try gzip.finish()
        return unpacked
    }

    /// What these bytes give, if that is no more than `limit`.
    package func unpack(_ packed: Data, limit: Int) throws(Fault) -> Data {
        var output = Data()
        var room = [UInt8](repeating: 0, count: 1 << 16)
        let fault: Fault? = packed.withUnsafeBytes { input in
            stream.pointee.next_in = UnsafeMutablePointer(
                mutating: input.baseAddress?.assumingMemoryBound(to: UInt8.self))
            stream.pointee.avail_in = uInt(input.count)
            var isFull = false
            while stream.pointee.avail_in > 0 || isFull {
                let code = room.withUnsafeMutableBufferPointer { buffer in
                    (stream.pointee.next_out, stream.pointee.avail_out) = (buffer.baseAddress, uInt(buffer.count))
                    return inflate(stream, Z_NO_FLUSH)
                }
                guard [Z_OK, Z_STREAM_END, Z_BUF_ERROR].contains(code) else { return .damaged }
                output.append(contentsOf: room.dropLast(Int(stream.pointee.avail_out)))
                guard output.count <= limit else { return .tooLarge(limit: limit) }
                isBetweenMembers = code == Z_STREAM_END
                isFull = stream.pointee.avail_out == 0 && !isBetweenMembers
                // Files that were packed one by one may stand in a row.
                if isBetweenMembers { inflateReset(stream) }
            }
            return nil
        }
        if let fault { throw fault }
        return output
    }

    /// Throws if the bytes ended in the middle.
    package func finish() throws(Fault) { guard isBetweenMembers else { throw .cutShort } }
}
