import Synchronization

/// A value that another core works out meanwhile. If none has begun when it is wanted, the caller does the work itself.
///
/// It is for code that cannot await, and for brief work. Releasing the object before it has begun calls it off.
package final class Background<Value: Sendable>: Sendable {
    private let work: @Sendable () -> Value
    private let result: Mutex<Value?> = .init(nil)

    package init(_ work: @escaping @Sendable () -> Value) {
        self.work = work
        Task(executorPreference: ThreadExecutor.workers) { [weak self] in _ = self?.value }
    }

    package var value: Value {
        result.withLock { result in
            let value = result ?? work()
            result = value
            return value
        }
    }
}
