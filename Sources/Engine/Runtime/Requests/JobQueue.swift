/// Runs numbered jobs side by side, and hands out their outcomes as they come. Jobs end when the queue is let go.
final class JobQueue<Outcome: Sendable> {
    private typealias Completion = (number: Int, outcome: Outcome)

    private let executor: (any TaskExecutor)?
    private var running: [Int: Task<Void, Never>] = [:]
    private let completions: AsyncStream<Completion>
    private let continuation: AsyncStream<Completion>.Continuation

    init(executor: (any TaskExecutor)?) {
        self.executor = executor
        (completions, continuation) = AsyncStream<Completion>.makeStream()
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
        var iterator = completions.makeAsyncIterator()
        guard let completion = await iterator.next(isolation: #isolation), !Task.isCancelled else {
            throw CancellationError()
        }
        running[completion.number] = nil
        return completion
    }

    func nextOutcomeEvenIfCancelled() async -> (number: Int, outcome: Outcome)? {
        let completion = await Task(executorPreference: executor) { [completions] in
            await completions.first { _ in true }
        }.value
        if let completion { running[completion.number] = nil }
        return completion
    }

    func cancelAll() { for task in exchange(&running, with: [:]).values { task.cancel() } }
}
