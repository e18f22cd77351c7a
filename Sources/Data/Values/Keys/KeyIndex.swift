import Text

/// Numbers distinct keys from 0, in the order first seen.
///
/// It takes many keys at once, since the processor then waits for their slots at the same time.
package struct KeyIndex: Sendable {
    private struct Slot {
        var hash: UInt32 = 0
        /// The key's number, counted from 1; 0 in a free slot.
        var entry: UInt32 = 0

        var number: Int? { entry == 0 ? nil : Int(entry) - 1 }
    }

    /// Random, so that a server cannot choose keys that collide.
    private static let seed: UInt64 = .random(in: 0...(.max))

    private var keys: KeyList = .init()
    private var slots: [Slot] = .init(repeating: Slot(), count: 16)

    package init() {}

    package var count: Int { keys.count }

    package func number(of key: Bytes) -> Int? { slots[position(for: key, hash: Self.hash(key))].number }

    /// An empty key matches nothing.
    package func numbers(of wanted: KeyList) -> [Int?] {
        let hashes = Self.hashes(of: wanted)
        return hashes.indices.map { key in
            wanted.withKey(at: key) { $0.isEmpty ? nil : slots[position(for: $0, hash: hashes[key])].number }
        }
    }

    /// Returns each key's number. A key is new if that is the count of the keys before it.
    package mutating func insert(_ new: KeyList) -> [Int] {
        let hashes = Self.hashes(of: new)
        return hashes.indices.map { key in new.withKey(at: key) { insert($0, hash: hashes[key]) } }
    }

    private mutating func insert(_ key: Bytes, hash: UInt32) -> Int {
        let position = position(for: key, hash: hash)
        if let number = slots[position].number { return number }
        keys.append(key)
        slots[position] = Slot(hash: hash, entry: UInt32(truncatingIfNeeded: count))
        if count * 2 > slots.count { grow() }
        return count - 1
    }

    /// The slot that has the key, or else the free one where it belongs.
    @inline(__always)
    private func position(for key: Bytes, hash: UInt32) -> Int {
        var position = Int(hash) & (slots.count - 1)
        while let number = slots[position].number,
            slots[position].hash != hash || keys.withKey(at: number, key.compared) != 0
        {
            position = (position + 1) & (slots.count - 1)
        }
        return position
    }

    private mutating func grow() {
        var larger = [Slot](repeating: Slot(), count: slots.count * 2)
        for slot in slots where slot.entry != 0 {
            var position = Int(slot.hash) & (larger.count - 1)
            while larger[position].entry != 0 { position = (position + 1) & (larger.count - 1) }
            larger[position] = slot
        }
        slots = larger
    }

    private static func hashes(of keys: KeyList) -> [UInt32] { (0..<keys.count).map { keys.withKey(at: $0, hash) } }

    private static func hash(_ key: Bytes) -> UInt32 {
        func mixed(_ word: UInt64) -> UInt64 {
            let product = word.multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
            return product.high ^ product.low
        }
        var hash = mixed(seed ^ UInt64(key.count))
        for offset in stride(from: 0, to: key.count, by: 8) { hash = mixed(hash ^ key.word(at: offset)) }
        return UInt32(truncatingIfNeeded: mixed(hash))
    }
}

extension Bytes {
    /// Eight bytes as one number, the first as the highest. Past the end, there are zeros.
    @inline(__always)
    func word(at offset: Int) -> UInt64 {
        guard offset &+ 8 > count else {
            return UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: offset, as: UInt64.self).bigEndian
        }
        var word: UInt64 = 0
        var position = offset
        while position < count {
            word |= UInt64(self[position]) &<< (56 &- 8 &* (position &- offset))
            position &+= 1
        }
        return word
    }
}
