import Text

/// A borrowed view of a document, for walking it without reference counting.
struct Reader {
    let bytes: UnsafeRawBufferPointer
    let nodes: UnsafeBufferPointer<Node>

    func firstByte(_ index: Int) -> UInt8 { bytes[nodes[index].start] }

    @inline(__always)
    func kind(_ index: Int) -> JSON.Kind {
        let first = firstByte(index)
        if isContainer(index) { return first == UInt8(ascii: "{") ? .object : .array }
        if first <= UInt8(ascii: "9") { return first == UInt8(ascii: "\"") ? .string : .number }
        return first == UInt8(ascii: "n") ? .null : .boolean
    }

    func isContainer(_ index: Int) -> Bool { nodes[index].isContainer }

    /// The node after this one and all that it holds.
    func next(after index: Int) -> Int { isContainer(index) ? nodes[index].end : index + 1 }

    /// An array's elements, or an object's keys and values in turn.
    func children(of container: Int) -> Siblings {
        Siblings(nodes: nodes, next: container + 1, end: next(after: container))
    }

    func element(_ position: Int, of array: Int) -> Int? {
        kind(array) == .array && position >= 0 ? children(of: array).dropFirst(position).first { _ in true } : nil
    }

    /// A scalar as it is spelt, with any quotes.
    func token(_ index: Int) -> UnsafeRawBufferPointer {
        UnsafeRawBufferPointer(rebasing: bytes[nodes[index].start..<nodes[index].end])
    }

    func string(_ index: Int) -> String {
        let content = unquoted(index)
        return nodes[index].hasEscapes ? unescape(content) : String(decoding: content, as: UTF8.self)
    }

    /// The value under a key. The last of a repeated key counts, as in JavaScript and jq.
    @inline(__always)
    func member(_ key: String, of object: Int) -> Int? {
        var key = key
        return kind(object) == .object ? key.withUTF8 { member($0, of: object) } : nil
    }

    private func member(_ key: UnsafeBufferPointer<UInt8>, of object: Int) -> Int? {
        var index = object + 1
        var found: Int?
        let end = nodes[object].end
        while index < end {
            if spells(key, at: index) { found = index &+ 1 }
            index = next(after: index &+ 1)
        }
        return found
    }

    @inline(__always)
    private func spells(_ key: UnsafeBufferPointer<UInt8>, at index: Int) -> Bool {
        let node = nodes[index]
        guard !node.hasEscapes else { return string(index).utf8.elementsEqual(key) }
        // Most keys differ in length, which the index knows, and most others in their last byte.
        return node.end &- node.start &- 2 == key.count && (key.isEmpty || key.last == bytes[node.end &- 2])
            && key.indices.allSatisfy { key[$0] == bytes[node.start &+ 1 &+ $0] }
    }

    func unquoted(_ index: Int) -> UnsafeRawBufferPointer {
        UnsafeRawBufferPointer(rebasing: bytes[nodes[index].start + 1..<nodes[index].end - 1])
    }

    /// Half of a surrogate pair, which servers leave when they cut text, becomes U+FFFD.
    private func unescape(_ content: UnsafeRawBufferPointer) -> String {
        func unit(at offset: Int) -> UInt32? {
            guard offset + 6 <= content.count, content[offset] == UInt8(ascii: "\\"),
                content[offset + 1] == UInt8(ascii: "u")
            else { return nil }
            return content[offset + 2..<offset + 6].reduce(0) { $0 << 4 | UInt32($1.hexValue ?? 0) }
        }
        // No escape is shorter than what it stands for.
        return String(unsafeUninitializedCapacity: content.count) { output in
            var offset = 0
            var count = 0
            while offset < content.count {
                let isEscape = content[offset] == UInt8(ascii: "\\")
                guard isEscape, var value = unit(at: offset) else {
                    output[count] = isEscape ? content[offset + 1].unescaped ?? 0 : content[offset]
                    offset += isEscape ? 2 : 1
                    count += 1
                    continue
                }
                offset += 6
                if (0xD800..<0xDC00).contains(value), let low = unit(at: offset), (0xDC00..<0xE000).contains(low) {
                    value = 0x10000 + (value - 0xD800) << 10 + (low - 0xDC00)
                    offset += 6
                }
                UTF8.encode(Unicode.Scalar(value) ?? "\u{FFFD}") { byte in
                    output[count] = byte
                    count += 1
                }
            }
            return count
        }
    }
}

/// Nodes that follow each other on one level.
struct Siblings: Sequence, IteratorProtocol {
    private let nodes: UnsafeBufferPointer<Node>
    private var upcoming: Int
    private let end: Int

    init(nodes: UnsafeBufferPointer<Node>, next: Int, end: Int) {
        (self.nodes, upcoming, self.end) = (nodes, next, end)
    }

    mutating func next() -> Int? {
        guard upcoming < end else { return nil }
        return exchange(&upcoming, with: nodes[upcoming].isContainer ? nodes[upcoming].end : upcoming &+ 1)
    }
}

extension UInt8 {
    /// The byte that this one stands for after a backslash.
    var unescaped: UInt8? {
        switch Unicode.Scalar(self) {
        case "\"", "\\", "/": self
        case "b": 0x08
        case "f": 0x0C
        case "n": 0x0A
        case "r": 0x0D
        case "t": 0x09
        default: nil
        }
    }
}
