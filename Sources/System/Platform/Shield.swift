import Dispatch
import Synchronization

/// Work that Ctrl-C must not cut off, such as a write that has been sent, and whose answer is still wanted.
package enum Shield {
    private static let count: Atomic<Int> = .init(0)

    /// Whether such work is going on, so that the process should not end yet.
    package static var isUp: Bool { count.load(ordering: .relaxed) > 0 }

    /// Keeps the process from ending while `work` runs.
    package static func holding<Result>(_ work: () async throws -> Result) async rethrows -> Result {
        count.add(1, ordering: .relaxed)
        defer { count.subtract(1, ordering: .relaxed) }
        return try await work()
    }

    /// As ``holding(_:)``, and `work` is not told if the caller is cancelled.
    package static func uncancelled<Result: Sendable>(_ work: @escaping @Sendable () async throws -> Result)
        async throws -> Result
    {
        try await holding { try await Task { try await work() }.value }
    }
}

/// Runs `work` as if the task had not been cancelled.
package func withoutCancellation<Result>(_ work: () throws -> Result) throws -> Result {
    guard Task.isCancelled else { return try work() }
    // Another thread has no task. This one waits for it, so nothing is shared between the two.
    return try withoutActuallyEscaping(work) { work in
        let errand = Errand(work)
        let done = DispatchSemaphore(value: 0)
        startThread {
            errand.run()
            done.signal()
        }
        done.wait()
        return try (errand.result ?? .failure(CancellationError())).get()
    }
}

private final class Errand<Value>: @unchecked Sendable {
    private var work: (() throws -> Value)?
    private(set) var result: Result<Value, any Error>?

    init(_ work: @escaping () throws -> Value) { self.work = work }

    func run() { result = exchange(&work, with: nil).map { Result(catching: $0) } }
}
