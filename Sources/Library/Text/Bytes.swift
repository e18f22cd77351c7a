import Essentials

/// Text or other bytes, lent for the length of a call.
@usableFromInline package typealias Bytes = UnsafeBufferPointer<UInt8>

extension Bytes {
    /// Negative, zero or positive, as these bytes come before the others, are the same, or come after.
    @inlinable package func compared(to other: Bytes) -> Int {
        guard let own = baseAddress, let others = other.baseAddress else { return count - other.count }
        let order = memcmp(own, others, Swift.min(count, other.count))
        return order != 0 ? Int(order) : count - other.count
    }

    /// Steps, sixteen bytes at a time, to the next quote, backslash, control character or `other`, or else until fewer than
    /// sixteen are left.
    @inlinable @inline(__always)
    package func skipPlainBlocks(from start: Int, stoppingAt other: UInt8, beyondASCII stopsBeyondASCII: Bool) -> Int {
        typealias Block = SIMD16<UInt8>
        let (quotes, backslashes, others) = (Block(repeating: 0x22), Block(repeating: 0x5C), Block(repeating: other))
        // With their top bits flipped, the bytes beyond ASCII are below a space too.
        let flip: UInt8 = stopsBeyondASCII ? 0x80 : 0
        let (flips, spaces) = (Block(repeating: flip), Block(repeating: 0x20 ^ flip))
        var offset = start
        while offset &+ 16 <= count {
            let block = UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: offset, as: Block.self)
            let stops =
                (block .== quotes) .| (block .== backslashes) .| (block .== others) .| ((block ^ flips) .< spaces)
            // A byte that passed a test has all its bits set.
            let halves = unsafeBitCast(stops, to: SIMD2<UInt64>.self)
            if halves.x != 0 { return offset &+ halves.x.littleEndian.trailingZeroBitCount &>> 3 }
            if halves.y != 0 { return offset &+ 8 &+ halves.y.littleEndian.trailingZeroBitCount &>> 3 }
            offset &+= 16
        }
        return offset
    }
}

extension UInt8 {
    /// Whether it is an ASCII digit.
    @inlinable package var isDigit: Bool { self &- UInt8(ascii: "0") < 10 }

    /// Whether it is an ASCII letter or digit.
    @inlinable package var isLetterOrDigit: Bool { lowercased &- UInt8(ascii: "a") < 26 || isDigit }

    /// The value of a hexadecimal digit.
    @inlinable package var hexValue: UInt8? {
        if isDigit { return self - UInt8(ascii: "0") }
        let letter = lowercased &- UInt8(ascii: "a")
        return letter < 6 ? letter + 10 : nil
    }

    /// For an ASCII letter, its lower case, which differs in one bit. Digits stay; other bytes may change.
    @inlinable package var lowercased: UInt8 { self | 0x20 }
}

extension String {
    /// Lends the UTF-8 as one buffer, which is several times quicker to walk than the `utf8` view.
    @inlinable package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        var text = self
        return try text.withUTF8(body)
    }

    @inlinable package init(_ bytes: Bytes) { self.init(decoding: bytes, as: UTF8.self) }

}

extension Sequence<UInt8> {
    /// Two lower-case digits for each byte.
    package var hexadecimal: String { map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined() }
}
