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
        fileprivate let node: Node
        fileprivate let name: String
    }

    /// Tokens that stand no further apart than this are copied in one piece, with the marks and spaces between them.
    private static let widestGap: Int = 8
    private static let quote: UInt8 = .init(ascii: "\"")

    private var bytes: UnsafeList<UInt8>
    private var nodes: UnsafeList<Node>

    /// - Parameter expectedSize: About how many bytes the values will take.
    package init(expectedSize: Int = 256) {
        bytes = UnsafeList(capacity: expectedSize)
        nodes = UnsafeList(capacity: expectedSize / 8)
    }

    deinit {
        bytes.release()
        nodes.release()
    }

    /// About how many bytes the values so far take.
    package var size: Int { bytes.count + nodes.count * MemoryLayout<Node>.size }

    package func key(_ name: String) -> Key { Key(node: name.withBytes(store(string:)), name: name) }

    package func add(_ key: Key) { nodes.append(key.node) }

    /// Adds a member whose value is a string.
    ///
    /// - Parameter isPlain: Whether the text is known to have no quote, backslash or control character.
    package func add(_ key: borrowing Key, string text: Bytes, isPlain: Bool) {
        nodes.append(key.node)
        nodes.append(isPlain ? store(plain: text) : store(string: text))
    }

    package func add(_ cell: Cell) {
        switch cell.kind {
        case .string: nodes.append(store(string: cell.bytes))
        case .array, .object: add(cell.json)
        case .null, .boolean, .number: nodes.append(store(token: cell.bytes, hasEscapes: false))
        }
    }

    package func add(_ json: JSON) { json.document.read { copy(json.index..<$0.next(after: json.index), from: $0) } }

    /// Adds an object, whose keys and values `members` adds in turn.
    package func addObject(_ members: () throws -> Void) rethrows { try addContainer(UInt8(ascii: "{"), members) }

    func addArray(_ elements: () -> Void) { addContainer(UInt8(ascii: "["), elements) }

    /// Adds a row with one more member, or another value in one that it has. What is no object is put under `value`.
    package func add(_ row: JSON, setting key: Key, to value: () throws -> Void) rethrows {
        if let old = row.member(key.name) { return try add(row, replacing: old, with: value) }
        try addObject {
            if row.kind == .object {
                row.document.read { copy(row.index + 1..<$0.next(after: row.index), from: $0) }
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

    /// Adds a row once for each of an array's elements, with that in the place of `part`. Returns how often.
    package func add(_ row: JSON, replacing part: JSON, withEachOf array: JSON) -> Int {
        row.document.read { reader in
            array.document.read { elements in
                elements.children(of: array.index).reduce(0) { count, element in
                    copy(row.index, from: reader, replacing: part.index) {
                        copy(element..<elements.next(after: element), from: elements)
                    }
                    return count + 1
                }
            }
        }
    }

    /// The values at the top. The builder is empty afterwards, and its keys are void.
    package func finish() throws(JSONError) -> [JSON] {
        guard size < Node.offsetLimit else { throw JSONError(reason: .tooLarge, line: 1, column: 1) }
        return Document(
            owning: exchange(&bytes, with: UnsafeList(capacity: 0)),
            nodes: exchange(&nodes, with: UnsafeList(capacity: 0))
        ).topValues
    }

    @inline(__always)
    private func addContainer(_ opener: UInt8, _ children: () throws -> Void) rethrows {
        let container = nodes.count
        nodes.append(Node(containerAt: bytes.count, end: 0))
        bytes.append(opener)
        try children()
        nodes[container].end = nodes.count
    }

    @inline(__always)
    private func copy(_ row: Int, from reader: Reader, replacing part: Int, with value: () throws -> Void) rethrows {
        let shift = nodes.count - row
        copy(row..<part, from: reader)
        try value()
        let afterPart = reader.next(after: part)
        let growth = nodes.count - shift - afterPart
        for node in row..<part where reader.next(after: node) > part { nodes[node + shift].end += growth }
        copy(afterPart..<reader.next(after: row), from: reader)
    }

    private func copy(_ source: Range<Int>, from reader: Reader) {
        // As properties, they would be stored again at every step.
        var (bytes, nodes) = (self.bytes, self.nodes)
        defer { (self.bytes, self.nodes) = (bytes, nodes) }
        let text = reader.bytes.assumingMemoryBound(to: UInt8.self)
        let shift = nodes.count - source.lowerBound
        var piece = (start: 0, end: 0)
        for node in reader.nodes[source] {
            if node.start < piece.end || node.start > piece.end &+ Self.widestGap {
                bytes.append(contentsOf: Bytes(rebasing: text[piece.start..<piece.end]))
                piece.start = node.start
            }
            piece.end = node.isContainer ? node.start &+ 1 : node.end
            nodes.append(node.moved(byBytes: bytes.count &- piece.start, nodes: shift))
        }
        bytes.append(contentsOf: Bytes(rebasing: text[piece.start..<piece.end]))
    }

    private func store(string text: Bytes) -> Node {
        guard text.needsJSONEscapes else { return store(plain: text) }
        var escaped: [UInt8] = []
        JSON.write(string: text, to: &escaped)
        return escaped.withUnsafeBufferPointer { store(token: $0, hasEscapes: true) }
    }

    @inline(__always)
    private func store(plain text: Bytes) -> Node {
        let start = bytes.count
        bytes.append(Self.quote)
        bytes.append(contentsOf: text)
        bytes.append(Self.quote)
        return Node(start: start, end: bytes.count, hasEscapes: false)
    }

    private func store(token: Bytes, hasEscapes: Bool) -> Node {
        bytes.append(contentsOf: token)
        return Node(start: bytes.count &- token.count, end: bytes.count, hasEscapes: hasEscapes)
    }
}
