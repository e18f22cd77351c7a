import Essentials
import Text

/// Ways into a value that spare the work of decoding it.
extension JSON {
    /// A value as a key that is equal to another only where both are written alike.
    package struct Spelling: Hashable {
        package let json: JSON

        package init(_ json: JSON) { self.json = json }

        package func hash(into hasher: inout Hasher) {
            json.document.read { hasher.combine(bytes: $0.source(json.index)) }
        }

        package static func == (left: Spelling, right: Spelling) -> Bool {
            left.json.document.read { own in
                right.json.document.read { own.source(left.json.index).isSame(as: $0.source(right.json.index)) }
            }
        }
    }

    /// A number that is the same for values that are written alike, within one process.
    package var fingerprint: Int { Spelling(self).hashValue }

    /// Whether this is a string that starts with an ASCII letter, and so spells no number, array or object.
    package var startsWithLetter: Bool {
        document.read {
            $0.kind(index) == .string && (UInt8(ascii: "a")...UInt8(ascii: "z")).contains($0.token(index)[1] | 0x20)
        }
    }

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

    /// The value, if it is a number of at most 18 digits with no fraction or exponent.
    package var smallInteger: Int? { document.read { $0.smallInteger(index) } }

    /// Whether both are objects with the same keys in the same order.
    package func hasSameKeys(as other: JSON) -> Bool {
        document.read { own in other.document.read { own.hasSameKeys(index, as: other.index, in: $0) } }
    }

    /// The same value in bytes of its own, so that it no longer keeps the rest of its text in memory.
    package var detached: JSON {
        var bytes: [UInt8] = []
        write(to: &bytes)
        return JSON(written: bytes)
    }

    /// This object with these members: each in the place of the one with its key, else at the end.
    ///
    /// Any other value is first put under `value`, the path that it had as a row.
    package func setting(_ changes: [(key: String, value: JSON)]) -> JSON {
        guard kind == .object else { return JSON(object: [(JSONPath.wholeRow.description, self)]).setting(changes) }
        guard changes.contains(where: { member($0.key) != nil }) || isEmpty else {
            var bytes: [UInt8] = []
            write(to: &bytes)
            bytes.removeLast()
            for (key, value) in changes { Self.write(member: key, value, to: &bytes) }
            return JSON(written: bytes + [UInt8(ascii: "}")])
        }
        let kept = members.map { member in changes.last { $0.key == member.key } ?? member }
        return JSON(object: kept + changes.filter { member($0.key) == nil })
    }
}

extension Reader {
    /// The bytes from a value's start to the end of the last scalar in it.
    fileprivate func source(_ index: Int) -> UnsafeRawBufferPointer {
        let last = next(after: index) - 1
        let end = isContainer(last) ? Int(nodes[last].start) + 1 : nodes[last].end
        return UnsafeRawBufferPointer(rebasing: bytes[Int(nodes[index].start)..<end])
    }

    fileprivate func smallInteger(_ index: Int) -> Int? {
        guard kind(index) == .number else { return nil }
        let spelling = token(index)
        let isNegative = spelling[0] == UInt8(ascii: "-")
        guard spelling.count <= 18 else { return nil }
        var value = 0
        for offset in (isNegative ? 1 : 0)..<spelling.count {
            guard spelling[offset].isDigit else { return nil }
            value = value &* 10 &+ Int(spelling[offset] &- UInt8(ascii: "0"))
        }
        return isNegative ? -value : value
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
