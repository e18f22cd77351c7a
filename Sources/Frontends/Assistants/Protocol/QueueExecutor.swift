import Dispatch

/// Runs a task outside the shared pool of threads, which has only one for each core.
final class QueueExecutor: TaskExecutor {
    private let queue: DispatchQueue = .init(label: "apish.call")

    func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        queue.async { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
    }
}
