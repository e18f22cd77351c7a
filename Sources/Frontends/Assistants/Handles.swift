import JSON
import ModuleKit
import Rows
import Synchronization

/// The results of recent calls, under names that an assistant can pass back.
final class Handles: Sendable {
    private struct Entry {
        let handle: String
        let results: Batch
        let bytes: Int
    }

    static let countLimit: Int = 50
    /// Half of the budget of memory, so that the other half is left for the calls.
    private let byteLimit: Int

    /// The one that was used longest ago comes first.
    private let entries: Mutex<[Entry]> = .init([])

    init(memory: Int) { byteLimit = memory / 2 }

    /// `nil` if the results alone pass the limit.
    func add(_ results: Batch) -> String? {
        let bytes = results.weight
        guard bytes <= byteLimit else { return nil }
        // Random, so that a handle from before a restart cannot name other rows.
        let handle = "r" + String(UInt64.random(in: 1 << 40..<1 << 41), radix: 36)
        entries.withLock { entries in
            entries.append(Entry(handle: handle, results: results, bytes: bytes))
            while entries.count > Self.countLimit || entries.reduce(0, { $0 + $1.bytes }) > byteLimit {
                entries.removeFirst()
            }
        }
        return handle
    }

    func results(for handle: String) -> Batch? {
        entries.withLock { entries in
            guard let position = entries.firstIndex(where: { $0.handle == handle }) else { return nil }
            entries.append(entries.remove(at: position))
            return entries.last?.results
        }
    }
}
