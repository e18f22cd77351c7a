import Essentials

/// The index while it grows. Unlike an array, it checks no uniqueness as it appends. Its owner must release it.
struct NodeList {
    private var storage: UnsafeMutableBufferPointer<Document.Node>
    private(set) var count: Int = 0

    init(capacity: Int) { storage = .allocate(capacity: capacity) }

    var all: UnsafeBufferPointer<Document.Node> { UnsafeBufferPointer(rebasing: storage[..<count]) }

    @inline(__always)
    mutating func append(start: Int, extent: Int) {
        append(Document.Node(start: UInt32(truncatingIfNeeded: start), extent: UInt32(truncatingIfNeeded: extent)))
    }

    @inline(__always)
    mutating func append(_ node: Document.Node) {
        if count == storage.count { storage = Self.doubled(storage) }
        storage[count] = node
        count &+= 1
    }

    func start(of node: Int) -> Int { Int(storage[node].start) }

    /// Ends a container after the last node so far, and returns the extent that it held while it was open.
    func close(_ node: Int) -> Int { Int(exchange(&storage[node].extent, with: UInt32(truncatingIfNeeded: count))) }

    /// Forgets the nodes of a value that turned out to be unfinished.
    mutating func truncate(to count: Int) { self.count = count }

    func release() { storage.deallocate() }

    @inline(never)
    private static func doubled(_ old: UnsafeMutableBufferPointer<Document.Node>) -> UnsafeMutableBufferPointer<
        Document.Node
    > {
        let new = UnsafeMutableBufferPointer<Document.Node>.allocate(capacity: old.count * 2)
        _ = new.moveInitialize(fromContentsOf: old)
        old.deallocate()
        return new
    }
}
