import Checker
import Failures
import Networking
import Platform
import Rows

/// The writes or downloads of `each`. A failure or Ctrl-C starts no more of them, and lets those in flight finish.
final class WritesPerRow {
    private let each: RequestPerRow
    private let rows: Batch
    private var jobs: [RequestPerRow.Job]
    private let writeCount: Int
    private var account: WriteAccount
    private var openWrites: OpenWrites
    /// What keeps further jobs from being started.
    private var stopper: (any Error)?

    init(_ each: RequestPerRow, rows: Batch, checker: PartChecker) throws {
        self.each = each
        self.rows = rows
        openWrites = OpenWrites(for: rows.rows)
        jobs = try each.jobs(for: rows, after: 0)
        account = WriteAccount(rowCount: jobs.count)
        let calls = jobs.compactMap(\.call)
        writeCount = try each.requester.writes(among: calls).count
        try checker.check(rows.provenance, for: writeCount > 0 ? .wholeListForWrites : .page)
        var targets: Set<String> = []
        if let again = calls.compactMap(\.options.download).first(where: {
            !targets.insert(File($0).resolvingLinks.path).inserted
        }) {
            throw Failure(RunProblem.sameDownload(again))
        }
        try each.requester.clearToSend(calls)

    }

    func run() async throws -> Batch {
        if writeCount > 0 { await Shield.holding { await sendAll() } } else { await sendAll() }
        let finished = jobs.filter { job in
            if case .failure? = job.outcome { each.requester.settings.keepsGoing } else { true }
        }
        let answers = each.answers(of: finished, for: rows)
        each.finish()
        if writeCount > 0 { account.report(to: each.requester.notices) }
        guard let stopper else { return answers }
        if !answers.rows.isEmpty {
            each.requester.rowsSoFar = .init(results: answers, count: answers.rows.count, canGoOn: false)
        }
        throw stopper
    }

    private func sendAll() async {
        let fetcher = each.requester.effects.fetcher
        let queue = JobQueue<Result<RequestPerRow.Answer, Failure>>(executor: fetcher.host.requestExecutor)
        var waiting = jobs.indices.filter { jobs[$0].call != nil }[...]
        var doneCount = 0
        while true {
            if Task.isCancelled { stopper = stopper ?? CancellationError() }
            while stopper == nil, let position = waiting.first, let call = jobs[position].call,
                queue.runningCount < width(for: call)
            {
                waiting.removeFirst()
                queue.start(position) { await RequestPerRow.answer(to: call, from: fetcher) }
            }
            // A download can be cut off without harm.
            guard queue.runningCount > 0,
                let (position, outcome) = writeCount > 0
                    ? await queue.nextOutcomeEvenIfCancelled() : try? await queue.nextOutcome()
            else { break }
            doneCount += 1
            each.showProgress(done: doneCount, goal: jobs.count)
            do { try take(outcome, at: position) } catch { stopper = stopper ?? error }
        }
        if Task.isCancelled, doneCount < jobs.count { stopper = stopper ?? CancellationError() }
    }

    /// Writes go one at a time, so that they arrive in their order, and a failure leaves one place to go on from.
    private func width(for call: PreparedCall) -> Int {
        writeCount > 0 && each.requester.settings.jobs == nil ? 1 : each.requester.effects.fetcher.jobs(for: call.route)
    }

    private func take(_ outcome: Result<RequestPerRow.Answer, Failure>, at position: Int) throws {
        jobs[position].outcome = outcome
        let fate = WriteAccount.Fate(outcome)
        account.fates[position] = fate
        if fate == .done, writeCount > 0 { try openWrites.noteDone(jobs[position].row, to: each.requester.effects) }
        if case .failure(let failure) = outcome { try each.tolerate(failure, inRow: position + 1) }
    }
}
