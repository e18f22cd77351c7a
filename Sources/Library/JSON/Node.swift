/// A key or a value in a document's index. Eight bytes, so that the index is about half the text's size.
struct Node {
    /// Offsets stay below this, which leaves each half of a node one bit for a flag.
    static let offsetLimit: Int = 1 << 31
    private static let flag: UInt32 = 1 << 31

    private let startAndIsContainer: UInt32
    private var endAndHasEscapes: UInt32

    /// A scalar. Offsets past the limit wrap around, so a builder must check its size at the end.
    init(start: Int, end: Int, hasEscapes: Bool) {
        startAndIsContainer = Self.pack(start, flagged: false)
        endAndHasEscapes = Self.pack(end, flagged: hasEscapes)
    }

    init(containerAt start: Int, end: Int) {
        startAndIsContainer = Self.pack(start, flagged: true)
        endAndHasEscapes = Self.pack(end, flagged: false)
    }

    /// The offset of the first byte, which also tells the kind.
    var start: Int { Int(startAndIsContainer & ~Self.flag) }

    /// For a scalar, the offset past its last byte; for a container, the node after its last descendant.
    var end: Int {
        get { Int(endAndHasEscapes & ~Self.flag) }
        set { endAndHasEscapes = Self.pack(newValue, flagged: hasEscapes) }
    }

    var isContainer: Bool { startAndIsContainer & Self.flag != 0 }
    var hasEscapes: Bool { endAndHasEscapes & Self.flag != 0 }

    /// The same node, in a copy whose bytes and nodes stand so much further on.
    func moved(byBytes bytes: Int, nodes: Int) -> Node {
        isContainer
            ? Node(containerAt: start &+ bytes, end: end &+ nodes)
            : Node(start: start &+ bytes, end: end &+ bytes, hasEscapes: hasEscapes)
    }

    private static func pack(_ offset: Int, flagged: Bool) -> UInt32 {
        UInt32(truncatingIfNeeded: offset) | (flagged ? flag : 0)
    }
}
