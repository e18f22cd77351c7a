import Text

/// Numbers distinct keys from 0, in the order first seen.
///
/// All keys share one buffer, so a million cost three allocations, where a dictionary of strings would make a million.
package struct KeyIndex: Sendable {
    private struct Slot {
        var hash: UInt32 = 0
        /// The key's number, counted from 1; 0 in a free slot.
        var entry: UInt32 = 0
    }

    /// Random, so that a server cannot choose keys that collide.
    private static let seed: UInt64 = .random(in: 0...(.max))

    private var bytes: [UInt8] = []
    /// Where each key starts in `bytes`, and then where the last ends.
    private var starts: [Int] = [0]
    private var slots: [Slot] = .init(repeating: Slot(), count: 16)

    package init() {}

    package var count: Int { starts.count - 1 }

    package func number(of key: [UInt8]) -> Int? {
        let entry = key.withUnsafeBufferPointer { slots[position(for: $0, hash: Self.hash($0))].entry }
        return entry == 0 ? nil : Int(entry) - 1
    }

    @discardableResult
    package mutating func insert(_ key: [UInt8]) -> (number: Int, isNew: Bool) {
        let hash = key.withUnsafeBufferPointer(Self.hash)
        let position = key.withUnsafeBufferPointer { self.position(for: $0, hash: hash) }
        guard slots[position].entry == 0 else { return (Int(slots[position].entry) - 1, false) }
        bytes += key
        starts.append(bytes.count)
        slots[position] = Slot(hash: hash, entry: UInt32(truncatingIfNeeded: count))
        if count * 2 > slots.count { grow() }
        return (count - 1, true)
    }

    /// The slot that has the key, or else the free one where it belongs.
    private func position(for key: Bytes, hash: UInt32) -> Int {
        var position = Int(hash) & (slots.count - 1)
        while slots[position].entry != 0, slots[position].hash != hash || !isKey(Int(slots[position].entry) - 1, key) {
            position = (position + 1) & (slots.count - 1)
        }
        return position
    }

    private func isKey(_ number: Int, _ key: Bytes) -> Bool {
        bytes.withUnsafeBufferPointer {
            Bytes(rebasing: $0[starts[number]..<starts[number + 1]]).compared(to: key) == 0
        }
    }

    private mutating func grow() {
        var larger = [Slot](repeating: Slot(), count: slots.count * 4)
        for slot in slots where slot.entry != 0 {
            var position = Int(slot.hash) & (larger.count - 1)
            while larger[position].entry != 0 { position = (position + 1) & (larger.count - 1) }
            larger[position] = slot
        }
        slots = larger
    }

    private static func hash(_ key: Bytes) -> UInt32 {
        var hash = seed
        for byte in key { hash = (hash ^ UInt64(byte)) &* 0x9E37_79B9_7F4A_7C15 }
        return UInt32(truncatingIfNeeded: ((hash ^ hash >> 32) &* 0x9E37_79B9_7F4A_7C15) >> 32)
    }
}
