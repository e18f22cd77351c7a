import JSON
import Text

/// Many keys in one buffer, so that a million cost two allocations, where strings would make a million.
package struct KeyList: Sendable {
    /// A key is written at the end of these, and then closed by ``endKey()``.
    package var bytes: [UInt8] = []
    /// Where each key starts in `bytes`, and then where the last ends.
    private var starts: [Int] = [0]

    package init() {}

    /// The key of each cell, as ``Reading/appendKey(of:to:acrossSources:)`` has it.
    package init(_ cells: Cells, readAs reading: Reading, acrossSources: Bool = false) {
        starts.reserveCapacity(cells.count + 1)
        for position in cells.indices {
            reading.appendKey(of: cells[position], to: &bytes, acrossSources: acrossSources)
            endKey()
        }
    }

    package var count: Int { starts.count - 1 }

    package subscript(position: Int) -> ArraySlice<UInt8> { bytes[starts[position]..<starts[position + 1]] }

    package mutating func endKey() { starts.append(bytes.count) }

    package mutating func append(_ key: Bytes) {
        bytes += key
        endKey()
    }

    /// Closes the key that has been written if it comes before `limit`, and else drops it. Returns which.
    package mutating func endKey(ifBefore limit: [UInt8]?) -> Bool {
        let isKept = limit.map(bytes[starts[count]...].lexicographicallyPrecedes) ?? true
        if isKept { endKey() } else { bytes.removeLast(bytes.count - starts[count]) }
        return isKept
    }

    package mutating func append(contentsOf other: KeyList) {
        starts += other.starts.dropFirst().lazy.map { [offset = bytes.count] in $0 + offset }
        bytes += other.bytes
    }

    /// The keys at these positions.
    package func picking(_ positions: some Sequence<Int>) -> KeyList {
        positions.reduce(into: KeyList()) { picked, position in withKey(at: position) { picked.append($0) } }
    }

    func withKey<Result>(at position: Int, _ body: (Bytes) -> Result) -> Result {
        bytes.withUnsafeBufferPointer { body(Bytes(rebasing: $0[starts[position]..<starts[position + 1]])) }
    }
}
