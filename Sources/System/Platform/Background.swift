import Dispatch
import Synchronization

/// A value that another core works out meanwhile. If none has begun when it is wanted, the caller does the work itself.
///
/// It is for code that cannot await, and for brief work. Releasing the object before the work has begun calls it off.
package final class Background<Value: Sendable>: Sendable {
    private let work: @Sendable () -> Value
    private let hasBegun: Atomic<Bool> = .init(false)
    private let result: Mutex<Value?> = .init(nil)
    /// Waiting on the mutex instead would spin, and take a core from the work.
    private let done: DispatchSemaphore = .init(value: 0)

    package init(_ work: @escaping @Sendable () -> Value) {
        self.work = work
        Task(executorPreference: ThreadExecutor.workers) { [weak self] in self?.runUnlessBegun() }
    }

    /// Only one thread may wait for it.
    package var value: Value {
        runUnlessBegun()
        while true {
            if let value = result.withLock(\.self) { return value }
            done.wait()
        }
    }

    private func runUnlessBegun() {
        guard !hasBegun.exchange(true, ordering: .acquiringAndReleasing) else { return }
        let value = work()
        result.withLock { $0 = value }
        done.signal()
    }
}
