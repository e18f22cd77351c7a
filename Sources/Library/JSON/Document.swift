import Essentials

/// The bytes of a JSON text and an index of its values. Nothing is decoded until it is read.
final class Document: Sendable {
    /// A key or a value, in the order of the text. Eight bytes, so that the index is about half the text's size.
    struct Node {
        static let escapeFlag: UInt32 = 1 << 31

        /// The offset of the first byte, which also tells the kind.
        let start: UInt32
        /// For a scalar, the offset past its last byte; for a container, the node after its last descendant.
        var extent: UInt32

        init(start: UInt32, extent: UInt32) {
            self.start = start
            self.extent = extent
        }

        /// A scalar. Offsets past 2 GB wrap around, so a builder must check its size at the end.
        init(start: Int, end: Int, hasEscapes: Bool) {
            self.start = UInt32(truncatingIfNeeded: start)
            extent = UInt32(truncatingIfNeeded: end) | (hasEscapes ? Self.escapeFlag : 0)
        }

        var end: Int { Int(extent & ~Self.escapeFlag) }
        var hasEscapes: Bool { extent & Self.escapeFlag != 0 }
    }

    /// Below this size the bytes are copied, since reading through `Data` costs more than the copy does.
    private static let copyLimit: Int = 1 << 20

    /// The bytes, if they are not in `copy`.
    private let data: Data?
    /// Both are never written again, and are freed with the document.
    private nonisolated(unsafe) let copy: UnsafeMutableRawBufferPointer
    private nonisolated(unsafe) let nodes: NodeList

    init(data: Data, owning nodes: NodeList) {
        let isCopied = data.count < Self.copyLimit
        self.data = isCopied ? nil : data
        self.nodes = nodes
        copy = .allocate(byteCount: isCopied ? data.count : 0, alignment: 1)
        if isCopied { data.withUnsafeBytes(copy.copyMemory) }
    }

    init(owning bytes: UnsafeMutableRawBufferPointer, nodes: NodeList) {
        data = nil
        copy = bytes
        self.nodes = nodes
    }

    /// The values that stand one after another in it.
    var topValues: [JSON] {
        read { reader in
            var values: [JSON] = []
            var node = 0
            while node < reader.nodes.count {
                values.append(JSON(document: self, index: node))
                node = reader.next(after: node)
            }
            return values
        }
    }

    /// The bytes of memory that it takes.
    var weight: Int { (data?.count ?? copy.count) + nodes.count * MemoryLayout<Node>.size }

    deinit {
        copy.deallocate()
        nodes.release()
    }

    @inline(__always)
    func read<Result>(_ body: (Reader) throws -> Result) rethrows -> Result {
        defer { withExtendedLifetime(self) {} }
        guard copy.isEmpty, let data else {
            return try body(Reader(bytes: UnsafeRawBufferPointer(copy), nodes: nodes.all))
        }
        return try data.withUnsafeBytes { try body(Reader(bytes: $0, nodes: nodes.all)) }
    }
}
