import Essentials
import Text

/// Ways into a value that spare the work of decoding it.
extension JSON {
    /// A number that is the same for values that are written alike, within one process.
    package var fingerprint: Int {
        var hasher = Hasher()
        document.read { reader in
            for node in index..<reader.next(after: index) {
                guard reader.isContainer(node) else {
                    hasher.combine(bytes: reader.token(node))
                    hasher.combine(0 as UInt8)
                    continue
                }
                hasher.combine(reader.nodes[node].end - node)
            }
        }
        return hasher.finalize()
    }

    /// The bytes that it points into, which it keeps in memory, and may share with other values.
    package var storage: (identity: ObjectIdentifier, weight: Int) { (ObjectIdentifier(document), document.weight) }

    /// The objects that hold this value, from the outermost in, up to the first array.
    package var enclosingObjects: [JSON] {
        let nodes = document.read { reader in
            var objects: [Int] = []
            var node = 0
            while node < index, reader.kind(node) == .object, index < reader.nodes[node].end {
                objects.append(node)
                var value = node + 2
                while reader.next(after: value) <= index { value = reader.next(after: value) + 1 }
                node = value
            }
            return objects
        }
        return nodes.map { JSON(document: document, index: $0) }
    }

    /// Whether any text, number or Boolean in it passes a test, or with `includingKeys` any key.
    package func containsScalar(includingKeys: Bool, where test: (Cell) -> Bool) -> Bool {
        document.read { $0.containsScalar(below: index, includingKeys: includingKeys, where: test) }
    }

    /// Whether both are objects with the same keys in the same order.
    package func hasSameKeys(as other: JSON) -> Bool {
        document.read { own in other.document.read { own.hasSameKeys(index, as: other.index, in: $0) } }
    }

    /// This object with one more member, or another value in one that it has. Any other value is first put under `value`.
    package func setting(_ name: String, to value: JSON) -> JSON {
        let builder = JSONBuilder()
        builder.add(self, setting: builder.key(name)) { builder.add(value) }
        return (try? builder.finish().first) ?? .null
    }
}

extension Reader {

    fileprivate func containsScalar(below node: Int, includingKeys: Bool, where test: (Cell) -> Bool) -> Bool {
        guard isContainer(node) else { return kind(node) != .null && withCell(at: node, test) }
        let skipsKeys = !includingKeys && kind(node) == .object
        return children(of: node).enumerated().contains { position, child in
            !(skipsKeys && position % 2 == 0) && containsScalar(below: child, includingKeys: includingKeys, where: test)
        }
    }

    fileprivate func hasSameKeys(_ object: Int, as otherObject: Int, in other: Reader) -> Bool {
        guard kind(object) == .object, other.kind(otherObject) == .object else { return false }
        var key = object + 1
        var otherKey = otherObject + 1
        while key < nodes[object].end, otherKey < other.nodes[otherObject].end {
            guard token(key).isSame(as: other.token(otherKey)) else { return false }
            key = next(after: key + 1)
            otherKey = other.next(after: otherKey + 1)
        }
        return key == nodes[object].end && otherKey == other.nodes[otherObject].end
    }
}

extension UnsafeRawBufferPointer {
    @inline(__always)
    func isSame(as other: UnsafeRawBufferPointer) -> Bool {
        guard count == other.count else { return false }
        guard let start = baseAddress, let otherStart = other.baseAddress else { return true }
        return memcmp(start, otherStart, count) == 0
    }

    var lineBreakCount: Int {
        guard var next = baseAddress else { return 0 }
        let end = next + count
        var breaks = 0
        while let found = memchr(next, 0x0A, end - next) {
            next = UnsafeRawPointer(found) + 1
            breaks += 1
        }
        return breaks
    }
}
