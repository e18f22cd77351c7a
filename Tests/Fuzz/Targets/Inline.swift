/// Runs a job at once, on the thread that hands it over.
private final class InlineExecutor: TaskExecutor {
    static let shared = InlineExecutor()

    func enqueue(_ job: consuming ExecutorJob) { UnownedJob(job).runSynchronously(on: asUnownedTaskExecutor()) }
}

/// Runs asynchronous code that waits for nothing to its end, since the fuzzer's entry point cannot await.
func runInline(_ body: @escaping @Sendable () async -> Void) {
    Task.detached(executorPreference: InlineExecutor.shared, operation: body)
}
