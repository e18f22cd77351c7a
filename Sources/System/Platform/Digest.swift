import CPlatform
import Essentials
import Text

/// Hashes that are the same from one run to the next, which Swift's own are not.
package enum Digest {
    /// SHA-256, from libmd or CommonCrypto.
    package static func sha256Bytes(_ bytes: some Sequence<UInt8>) -> [UInt8] {
        let message = Array(bytes)
        var digest = [UInt8](repeating: 0, count: 32)
        compute_sha256(message, message.count, &digest)
        return digest
    }

    /// SHA-256 in hexadecimal. It names files after keys without giving the keys away.
    package static func sha256(_ bytes: some Sequence<UInt8>) -> String { sha256Bytes(bytes).hexadecimal }

    package static func hmacSHA256(_ message: [UInt8], key: [UInt8]) -> [UInt8] {
        let short = key.count > 64 ? sha256Bytes(key) : key
        let block = short + [UInt8](repeating: 0, count: 64 - short.count)
        return sha256Bytes(block.map { $0 ^ 0x5C } + sha256Bytes(block.map { $0 ^ 0x36 } + message))
    }

    /// A quick check for accidental damage: FNV-1a, taking eight bytes at a time. Stored files depend on its values.
    package static func checksum(_ data: Data) -> UInt64 {
        data.withUnsafeBytes { bytes in
            var sum = 0xCBF2_9CE4_8422_2325 ^ UInt64(bytes.count)
            func add(_ value: UInt64) {
                let mixed = (sum ^ value) &* 0x100_0000_01B3
                sum = mixed >> 29 | mixed << 35
            }
            for offset in stride(from: 0, to: bytes.count - 7, by: 8) {
                add(bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
            }
            for byte in bytes.suffix(bytes.count % 8) { add(UInt64(byte)) }
            return sum
        }
    }
}
