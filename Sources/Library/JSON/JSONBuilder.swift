import Essentials
import Text

/// Puts values together along with their index, so that nothing is written out and parsed again.
///
/// ```swift
/// let builder = JSONBuilder()
/// let total = builder.key("total")
/// for row in rows { builder.add(row, setting: total) { builder.add(sum(of: row)) } }
/// let widened = try builder.finish()
/// ```
package final class JSONBuilder {
    /// A key that is stored once, however many objects have it.
    package struct Key {
        fileprivate let node: Document.Node
        fileprivate let name: String
    }

    private var bytes: UnsafeMutableRawPointer
    private var capacity: Int
    private var count: Int = 0
    private var nodes: NodeList
    /// The containers that have not been closed, outermost first.
    private var open: [Int] = []

    /// - Parameter expectedSize: About how many bytes the values will take.
    package init(expectedSize: Int = 256) {
        capacity = max(expectedSize, 16)
        bytes = .allocate(byteCount: capacity, alignment: 1)
        nodes = NodeList(capacity: capacity / 8)
    }

    deinit {
        bytes.deallocate()
        nodes.release()
    }

    /// About how many bytes the values so far take.
    package var size: Int { count + nodes.count * MemoryLayout<Document.Node>.size }

    package func key(_ name: String) -> Key { Key(node: name.withBytes(store(string:)), name: name) }

    package func add(_ key: Key) { nodes.append(key.node) }

    package func add(_ cell: Cell) {
        switch cell.kind {
        case .string: nodes.append(store(string: cell.bytes))
        case .array, .object: add(cell.json)
        case .null, .boolean, .number: nodes.append(store(token: UnsafeRawBufferPointer(cell.bytes), hasEscapes: false))
        }
    }

    package func add(_ json: JSON) { json.document.read { copy(json.index, from: $0) } }

    /// Adds an object, whose keys and values `members` adds in turn.
    package func addObject(_ members: () throws -> Void) rethrows {
        begin(UInt8(ascii: "{"))
        try members()
        end()
    }

    /// Adds a row with one more member, or another value in one that it has. What is no object is put under `value`.
    package func add(_ row: JSON, setting key: Key, to value: () throws -> Void) rethrows {
        if let old = row.member(key.name) { return try add(row, replacing: old, with: value) }
        try addObject {
            if row.kind == .object {
                row.document.read { copyChildren(of: row.index, from: $0) }
            } else if key.name != JSONPath.wholeRow.description {
                add(self.key(JSONPath.wholeRow.description))
                add(row)
            }
            add(key)
            try value()
        }
    }

    /// Adds a row with another value in the place of `part`, which must have been taken from it.
    package func add(_ row: JSON, replacing part: JSON, with value: () throws -> Void) rethrows {
        try row.document.read { try copy(row.index, from: $0, replacing: part.index, with: value) }
    }

    /// The values at the top. The builder must not be used again.
    package func finish() throws(JSONError) -> [JSON] {
        guard size < Document.Node.escapeFlag else { throw JSONError(reason: .tooLarge, line: 1, column: 1) }
        let stored = UnsafeMutableRawBufferPointer(start: bytes, count: count)
        bytes = .allocate(byteCount: 1, alignment: 1)
        return Document(owning: stored, nodes: exchange(&nodes, with: NodeList(capacity: 1))).topValues
    }

    private func begin(_ opener: UInt8) {
        open.append(nodes.count)
        nodes.append(start: count, extent: 0)
        reserve(1).storeBytes(of: opener, as: UInt8.self)
    }

    private func end() { _ = nodes.close(open.removeLast()) }

    private func copy(_ node: Int, from reader: Reader) {
        guard reader.isContainer(node) else {
            return nodes.append(store(token: reader.token(node), hasEscapes: reader.nodes[node].hasEscapes))
        }
        begin(reader.firstByte(node))
        copyChildren(of: node, from: reader)
        end()
    }

    private func copyChildren(of container: Int, from reader: Reader) {
        var child = container + 1
        while child < reader.nodes[container].end {
            copy(child, from: reader)
            child = reader.next(after: child)
        }
    }

    private func copy(_ node: Int, from reader: Reader, replacing part: Int, with value: () throws -> Void) rethrows {
        guard node != part else { return try value() }
        guard (node..<reader.next(after: node)).contains(part) else { return copy(node, from: reader) }
        begin(reader.firstByte(node))
        var child = node + 1
        while child < reader.nodes[node].end {
            try copy(child, from: reader, replacing: part, with: value)
            child = reader.next(after: child)
        }
        end()
    }

    private func store(string text: Bytes) -> Document.Node {
        guard !text.needsJSONEscapes else {
            var escaped: [UInt8] = []
            JSON.write(string: text, to: &escaped)
            return escaped.withUnsafeBytes { store(token: $0, hasEscapes: true) }
        }
        let start = count
        let place = reserve(text.count + 2)
        for quote in [place, place + text.count + 1] { quote.storeBytes(of: UInt8(ascii: "\""), as: UInt8.self) }
        if let source = text.baseAddress { (place + 1).copyMemory(from: source, byteCount: text.count) }
        return Document.Node(start: start, end: count, hasEscapes: false)
    }

    private func store(token: UnsafeRawBufferPointer, hasEscapes: Bool) -> Document.Node {
        let start = count
        if let source = token.baseAddress { reserve(token.count).copyMemory(from: source, byteCount: token.count) }
        return Document.Node(start: start, end: count, hasEscapes: hasEscapes)
    }

    /// Takes the next bytes, and returns where they start.
    private func reserve(_ length: Int) -> UnsafeMutableRawPointer {
        if count + length > capacity {
            capacity = max(capacity * 2, count + length)
            let larger = UnsafeMutableRawPointer.allocate(byteCount: capacity, alignment: 1)
            larger.copyMemory(from: bytes, byteCount: count)
            exchange(&bytes, with: larger).deallocate()
        }
        defer { count += length }
        return bytes + count
    }
}
