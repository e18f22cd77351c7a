import Essentials

/// Makes objects that all have the same keys and only strings for values, and stores each key once.
///
/// A survey's export may have a hundred long headings over one-letter cells, which a copy in each row would multiply.
package struct JSONTableBuilder: ~Copyable {
    private var bytes: [UInt8] = []
    private var nodes: NodeList = .init(capacity: 1024)
    private var keys: [Document.Node] = []
    private var rowNodes: [Int] = []

    package init(keys names: [String]) { keys = names.map { Self.store($0, in: &bytes) } }

    deinit { nodes.release() }

    /// Adds a row, with a cell for each key. Returns `false` if the table has grown past what can be indexed.
    package mutating func append(_ cells: some Sequence<String>) -> Bool {
        let row = nodes.count
        nodes.append(start: bytes.count, extent: 0)
        bytes.append(UInt8(ascii: "{"))
        for (key, cell) in zip(keys, cells) {
            let value = Self.store(cell, in: &bytes)
            for node in [key, value] { nodes.append(start: Int(node.start), extent: Int(node.extent)) }
        }
        _ = nodes.close(row)
        rowNodes.append(row)
        return bytes.count < Document.Node.escapeFlag && nodes.count < Document.Node.escapeFlag
    }

    package mutating func finish() -> [JSON] {
        let document = Document(data: Data(bytes), owning: exchange(&nodes, with: NodeList(capacity: 1)))
        return exchange(&rowNodes, with: []).map { JSON(document: document, index: $0) }
    }

    private static func store(_ text: String, in bytes: inout [UInt8]) -> Document.Node {
        let start = bytes.count
        JSON.write(string: text, to: &bytes)
        let hasEscapes = bytes.count - start != text.utf8.count + 2
        return Document.Node(
            start: UInt32(truncatingIfNeeded: start),
            extent: UInt32(truncatingIfNeeded: bytes.count) | (hasEscapes ? Document.Node.escapeFlag : 0))
    }
}
