import Foundation

/// Hashes. Foundation has none that is the same from one run to the next, and CryptoKit is for Apple's systems only.
package enum Digest {
    /// SHA-256 (FIPS 180-4) in hexadecimal. It names files after keys without giving the keys away.
    package static func sha256(_ bytes: some Sequence<UInt8>) -> String {
        var message = Array(bytes)
        let bitCount = UInt64(message.count) * 8
        message += [0x80] + repeatElement(0, count: (119 - message.count % 64) % 64)
        withUnsafeBytes(of: bitCount.bigEndian) { message += $0 }
        var state = initialState
        for start in stride(from: 0, to: message.count, by: 64) {
            state &+= compress(message[start..<start + 64], state)
        }
        return state.indices.map { String(String(UInt64(state[$0]) | 1 << 32, radix: 16).dropFirst()) }.joined()
    }

    /// A quick check for accidental damage: FNV-1a, taking eight bytes at a time.
    package static func checksum(_ data: Data) -> UInt64 {
        data.withUnsafeBytes { bytes in
            var sum = 0xCBF2_9CE4_8422_2325 ^ UInt64(bytes.count)
            func add(_ value: UInt64) { sum = ((sum ^ value) &* 0x100_0000_01B3).rotated(by: 29) }
            for offset in stride(from: 0, to: bytes.count - 7, by: 8) {
                add(bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
            }
            for byte in bytes.suffix(bytes.count % 8) { add(UInt64(byte)) }
            return sum
        }
    }

    /// The first 64.
    private static let primes: [Double] = (2...311).filter { number in (2..<number).allSatisfy { number % $0 != 0 } }
        .map(Double.init)
    private static let initialState: SIMD8<UInt32> = SIMD8(primes.prefix(8).map { fraction(of: sqrt($0)) })
    private static let roundConstants: [UInt32] = primes.map { fraction(of: cbrt($0)) }

    private static func fraction(of root: Double) -> UInt32 { UInt32((root - floor(root)) * 0x1p32) }

    private static func compress(_ block: ArraySlice<UInt8>, _ state: SIMD8<UInt32>) -> SIMD8<UInt32> {
        var words = stride(from: block.startIndex, to: block.endIndex, by: 4).map { start in
            block[start..<start + 4].reduce(0) { $0 << 8 | UInt32($1) }
        }
        for round in 16..<64 {
            let early = words[round - 15]
            let late = words[round - 2]
            let first: UInt32 = early.rotated(by: 7) ^ early.rotated(by: 18) ^ early >> 3
            let second: UInt32 = late.rotated(by: 17) ^ late.rotated(by: 19) ^ late >> 10
            words.append(words[round - 16] &+ first &+ words[round - 7] &+ second)
        }
        return zip(words, roundConstants).reduce(state) { (v: SIMD8<UInt32>, input: (UInt32, UInt32)) in
            let choice: UInt32 = v[4] & v[5] ^ ~v[4] & v[6]
            let majority: UInt32 = v[0] & v[1] ^ v[0] & v[2] ^ v[1] & v[2]
            let low: UInt32 = v[4].rotated(by: 6) ^ v[4].rotated(by: 11) ^ v[4].rotated(by: 25)
            let high: UInt32 = v[0].rotated(by: 2) ^ v[0].rotated(by: 13) ^ v[0].rotated(by: 22)
            let sum: UInt32 = v[7] &+ low &+ choice &+ input.0 &+ input.1
            return SIMD8(sum &+ high &+ majority, v[0], v[1], v[2], v[3] &+ sum, v[4], v[5], v[6])
        }
    }
}

extension FixedWidthInteger {
    fileprivate func rotated(by count: Int) -> Self { self >> count | self << (bitWidth - count) }
}
