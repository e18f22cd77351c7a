import CPlatform
import Text

extension Bytes {
    package func contains(_ part: [UInt8]) -> Bool {
        UnsafeRawBufferPointer(self).firstOffset(of: part[...], from: 0) != nil
    }
}

extension UnsafeRawBufferPointer {
    /// Where these bytes first stand, from `start` on. The C library's search is many times quicker than Swift's.
    package func firstOffset(of needle: ArraySlice<UInt8>, from start: Int) -> Int? {
        guard let base = baseAddress, start < count else { return nil }
        return needle.withUnsafeBytes { memmem(base + start, count - start, $0.baseAddress, $0.count) }.map {
            UnsafeRawPointer($0) - base
        }
    }
}
