import Checker
import Failures
import Rows

/// The answers of `each` to reads, several at once: a batch for every run of rows whose requests are done.
final class ReadsPerRow: BatchSource {
    /// Behind a slow request, at most this many times `--jobs` answers wait for their turn.
    private static let waitingFactor: Int = 8

    private let each: RequestPerRow
    private let rows: RowStream
    private let queue: JobQueue<Result<RequestPerRow.Answer, Failure>>
    /// The batch at hand without its rows, a job for each of those, and the number of rows before them.
    private var source: Batch = .init([])
    private var jobs: [RequestPerRow.Job?] = []
    private var rowsBefore: Int = 0
    /// Positions in `jobs`: the first that has not been started, and the first that has not been handed on.
    private var nextToStart: Int = 0
    private var nextToGive: Int = 0
    private var doneCount: Int = 0
    /// Whether a later stage, such as `take`, may not want every answer.
    private var mayStopEarly: Bool = false

    init(_ each: RequestPerRow, rows: RowStream) {
        self.each = each
        self.rows = rows
        queue = JobQueue(executor: each.requester.effects.host.requestExecutor)
    }

    func expectToStop(after count: Int?) {
        mayStopEarly = true
        rows.expectToStop(after: nil)
    }

    func stop() async throws {
        finish()
        try await rows.stop()
    }

    func nextBatch() async throws -> Batch? {
        do {
            guard try await hasJobs() else {
                finish()
                return nil
            }
            while nextToGive < jobs.count, jobs[nextToGive]?.outcome == nil {
                startJobs()
                try await finishOneJob()
            }
            let finished = jobs[nextToGive...].prefix { $0?.outcome != nil }.compactMap(\.self)
            for position in nextToGive..<nextToGive + finished.count { jobs[position] = nil }
            nextToGive += finished.count
            if !mayStopEarly { startJobs() }
            return each.answers(of: finished, for: source)
        } catch {
            finish()
            throw error
        }
    }

    /// Takes the next rows once those at hand are answered. Returns `false` after the last.
    private func hasJobs() async throws -> Bool {
        guard nextToGive == jobs.count else { return true }
        guard let batch = try await rows.next() else { return false }
        rowsBefore += jobs.count
        jobs = try each.jobs(for: batch, after: rowsBefore)
        (source, nextToStart, nextToGive) = (batch.withoutRows, 0, 0)
        try each.requester.clearToSend(jobs.compactMap { $0?.call })
        return true
    }

    private func startJobs() {
        let fetcher = each.requester.effects.fetcher
        while nextToStart < jobs.count {
            if let call = jobs[nextToStart]?.call {
                let width = fetcher.jobs(for: call.route)
                let farthest = nextToGive + width * (mayStopEarly ? 1 : Self.waitingFactor)
                guard queue.runningCount < width, nextToStart < farthest else { break }
                queue.start(nextToStart) { await RequestPerRow.answer(to: call, from: fetcher) }
            }
            nextToStart += 1
        }
        let mayHaveMore = source.provenance.hasMorePages || source.provenance.isLive
        each.showProgress(done: doneCount, goal: mayHaveMore ? nil : rowsBefore + jobs.count)
    }

    private func finishOneJob() async throws {
        let (position, outcome) = try await queue.nextOutcome()
        doneCount += 1
        if case .failure(let failure) = outcome { try each.tolerate(failure, inRow: rowsBefore + position + 1) }
        jobs[position]?.outcome = outcome
    }

    private func finish() {
        queue.cancelAll()
        each.finish()
    }
}
