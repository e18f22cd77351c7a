/// Runs numbered jobs side by side, and hands out their outcomes as they come. Jobs end when the queue is let go.
final class JobQueue<Outcome: Sendable> {
    private let executor: (any TaskExecutor)?
    private var running: [Int: Task<Void, Never>] = [:]
    private var completions: AsyncStream<(Int, Outcome)>.Iterator
    private let continuation: AsyncStream<(Int, Outcome)>.Continuation

    init(executor: (any TaskExecutor)?) {
        self.executor = executor
        let (stream, continuation) = AsyncStream<(Int, Outcome)>.makeStream()
        completions = stream.makeAsyncIterator()
        self.continuation = continuation
    }

    deinit { cancelAll() }

    var runningCount: Int { running.count }

    func start(_ number: Int, _ job: @escaping @Sendable () async -> Outcome) {
        running[number] = Task(executorPreference: executor) { [continuation] in
            continuation.yield((number, await job()))
        }
    }

    /// Waits for a job to end. There must be one running.
    func nextOutcome() async throws -> (number: Int, outcome: Outcome) {
        var iterator = completions
        guard let (number, outcome) = await iterator.next(isolation: #isolation), !Task.isCancelled else {
            throw CancellationError()
        }
        running[number] = nil
        return (number, outcome)
    }

    func cancelAll() { for task in exchange(&running, with: [:]).values { task.cancel() } }
}
