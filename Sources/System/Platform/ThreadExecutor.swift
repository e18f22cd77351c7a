import Dispatch
import Synchronization

/// Runs tasks, one at a time, on a thread of its own, which has a large stack and may block. It never ends.
package final class ThreadExecutor: TaskExecutor {
    private let jobs: Mutex<[UnownedJob]> = .init([])
    /// Counts the jobs that wait.
    private let waiting: DispatchSemaphore = .init(value: 0)

    package init() {
        startThread { [self] in
            while true {
                waiting.wait()
                jobs.withLock { $0.removeFirst() }.runSynchronously(on: asUnownedTaskExecutor())
            }
        }
    }

    package func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        jobs.withLock { $0.append(job) }
        waiting.signal()
    }
}
