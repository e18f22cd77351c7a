import Essentials

/// The bytes of a JSON text and an index of its values, in their order. Nothing is decoded until it is read.
final class Document: Sendable {
    /// Below this size the bytes are copied, since reading through `Data` costs more than the copy does.
    private static let copyLimit: Int = 1 << 20

    /// The bytes, if they are not in `copy`.
    private let data: Data?
    /// Both are never written again, and are freed with the document.
    private nonisolated(unsafe) let copy: UnsafeList<UInt8>
    private nonisolated(unsafe) let nodes: UnsafeList<Node>

    convenience init(data: Data, owning nodes: UnsafeList<Node>) {
        let isCopied = data.count < Self.copyLimit
        var copy = UnsafeList<UInt8>(capacity: isCopied ? data.count : 0)
        if isCopied { data.withUnsafeBytes { copy.append(contentsOf: $0.assumingMemoryBound(to: UInt8.self)) } }
        self.init(owning: copy, nodes: nodes, data: isCopied ? nil : data)
    }

    init(owning bytes: UnsafeList<UInt8>, nodes: UnsafeList<Node>, data: Data? = nil) {
        var (bytes, nodes) = (bytes, nodes)
        bytes.trim()
        nodes.trim()
        (self.data, copy, self.nodes) = (data, bytes, nodes)
    }

    deinit {
        copy.release()
        nodes.release()
    }

    /// The values that stand one after another in it.
    var topValues: [JSON] {
        read { reader in
            Siblings(nodes: reader.nodes, next: 0, end: reader.nodes.count).map { JSON(document: self, index: $0) }
        }
    }

    /// The bytes of memory that it takes.
    var weight: Int { (data?.count ?? copy.count) + nodes.count * MemoryLayout<Node>.size }

    @inline(__always)
    func read<Result>(_ body: (Reader) throws -> Result) rethrows -> Result {
        defer { withExtendedLifetime(self) {} }
        guard copy.count == 0, let data else {
            return try body(Reader(bytes: UnsafeRawBufferPointer(copy.all), nodes: nodes.all))
        }
        return try data.withUnsafeBytes { try body(Reader(bytes: $0, nodes: nodes.all)) }
    }
}
