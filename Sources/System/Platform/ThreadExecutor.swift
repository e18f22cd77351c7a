import Dispatch
import Essentials
import Synchronization

/// Runs tasks in their order on threads of its own, which have large stacks and may block. It never ends.
package final class ThreadExecutor: TaskExecutor {
    private struct State {
        var jobs: [UnownedJob] = []
        /// Set while the thread is lent.
        var wake: (@Sendable () -> Void)?
    }

    /// The thread of the lines.
    package static let shell: ThreadExecutor = .init(threads: 1)
    /// For work on rows that other cores can do. More threads than this would only wait for the line's own.
    package static let workers: ThreadExecutor = .init(threads: min(ProcessInfo.processInfo.activeProcessorCount, 4))

    private let state: Mutex<State> = .init(State())
    /// Counts the jobs that wait.
    private let waiting: DispatchSemaphore = .init(value: 0)

    private init(threads: Int) {
        for _ in 0..<threads {
            startThread { [self] in
                while true {
                    waiting.wait()
                    state.withLock { $0.jobs.removeFirst() }.runSynchronously(on: asUnownedTaskExecutor())
                }
            }
        }
    }

    package func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        state.withLock { state in
            state.jobs.append(job)
            state.wake?()
        }
        waiting.signal()
    }

    /// Whether the calling task runs on it.
    package var isCurrent: Bool { withUnsafeCurrentTask { $0?.unownedTaskExecutor == asUnownedTaskExecutor() } }

    /// Lets a task that would only wait use its thread meanwhile. `wake` is called when another job needs that back.
    package func lendThread(wakingBy wake: @escaping @Sendable () -> Void, to body: (_ hasNoJob: () -> Bool) -> Void) {
        state.withLock { $0.wake = wake }
        defer { state.withLock { $0.wake = nil } }
        body { state.withLock(\.jobs.isEmpty) }
    }
}
