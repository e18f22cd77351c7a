import Essentials

/// A list that grows without an array's checks for sharing, and lends its elements freely. Its owner must release it.
struct UnsafeList<Element: BitwiseCopyable> {
    private var storage: UnsafeMutablePointer<Element>
    private var capacity: Int
    private(set) var count: Int = 0

    init(capacity: Int) {
        self.capacity = capacity
        storage = Self.resized(nil, to: capacity)
    }

    /// Valid until the list next grows.
    var all: UnsafeBufferPointer<Element> { UnsafeBufferPointer(start: storage, count: count) }

    subscript(position: Int) -> Element {
        get { storage[position] }
        nonmutating set { storage[position] = newValue }
    }

    @inline(__always)
    mutating func append(_ element: Element) {
        makeRoom(for: 1)
        storage[count] = element
        count &+= 1
    }

    @inline(__always)
    mutating func append(contentsOf elements: UnsafeBufferPointer<Element>) {
        guard let start = elements.baseAddress else { return }
        makeRoom(for: elements.count)
        (storage + count).initialize(from: start, count: elements.count)
        count &+= elements.count
    }

    mutating func truncate(to count: Int) { self.count = count }

    /// Gives back the room that was not needed.
    mutating func trim() { (storage, capacity) = (Self.resized(storage, to: count), count) }

    func release() { free(storage) }

    @inline(__always)
    private mutating func makeRoom(for more: Int) {
        guard count &+ more > capacity else { return }
        capacity = max(capacity * 2, count + more)
        storage = Self.resized(storage, to: capacity)
    }

    @inline(never)
    private static func resized(_ old: UnsafeMutableRawPointer?, to capacity: Int) -> UnsafeMutablePointer<Element> {
        guard let new = realloc(old, max(capacity, 1) * MemoryLayout<Element>.stride) else {
            fatalError("The system has no memory left.")
        }
        return new.bindMemory(to: Element.self, capacity: capacity)
    }
}
