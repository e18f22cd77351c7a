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

        var end: Int { Int(extent & ~Self.escapeFlag) }
        var hasEscapes: Bool { extent & Self.escapeFlag != 0 }
    }

    let data: Data
    /// Never written again, and freed with the document.
    private nonisolated(unsafe) let nodes: NodeList

    init(data: Data, owning nodes: NodeList) {
        self.data = data
        self.nodes = nodes
    }

    deinit { nodes.release() }

    @inline(__always)
    func read<Result>(_ body: (Reader) throws -> Result) rethrows -> Result {
        try withExtendedLifetime(self) { try data.withUnsafeBytes { try body(Reader(bytes: $0, nodes: nodes.all)) } }
    }
}
