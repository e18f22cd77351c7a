import CPlatform
import Essentials

/// One bound on all the memory of the process: rows, SQLite's heap, and whatever is kept for later.
///
/// It goes by what the system counts, so nothing has to report what it allocates. Whatever may grow calls ``check(adding:)``.
package enum MemoryBudget {
    package struct Exceeded: Error {
        package let megabytes: Int
    }

    /// In bytes.
    @TaskLocal package static var limit: Int = .max

    /// The bytes that may still be taken.
    package static var room: Int { limit == .max ? .max : limit - resident_bytes() }

    /// Throws unless the process is within the limit, and would be with so many bytes more.
    package static func check(adding bytes: Int = 0) throws(Exceeded) {
        guard room < bytes else { return }
        release_free_memory()
        guard room >= bytes else { throw exceeded }
    }

    /// For a loop, where asking the system at every small value would cost too much.
    package static func check(addingIfLarge bytes: Int) throws(Exceeded) {
        if bytes > 1 << 20 { try check(adding: bytes) }
    }

    package static var exceeded: Exceeded { Exceeded(megabytes: limit >> 20) }
}
