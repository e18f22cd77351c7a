import Checker
import Essentials
import Failures
import JSON
import ModuleKit
import Platform
import Rows
import Text

extension Requester {
    /// Makes a request for every row, several at once, and gives their answers in the order of the rows.
    ///
    /// Reads go out as the rows come and the answers are wanted. Writes start only after the last page, since deleting
    /// shifts the pages, and all of them are made whatever follows. So are downloads.
    ///
    /// - Parameter name: If given, each row stays, with its answer under this name.
    package func fanOut(_ call: Call, over input: RowStream, under name: String?) async throws -> Output {
        let paths = RowPaths(in: call.words)
        let checked = input.map(needing: paths.all) { $0 }
        let downloads = call.options.contains { $0.option.name == "download" }
        let isRead = call.onlyReads && !downloads && !line.gate.permissions.isDryRun
        let rows = isRead ? checked : RowStream(try await checked.collect())
        let answers = RowStream(FanOut(call, paths: paths, rows: rows, name: name, requester: self))
        return isRead ? .rows(answers) : .rows(try await answers.collect())
    }
}

/// The answers of `each`, a page for every run of rows whose requests are done.
private final class FanOut: PageSource {
    private struct Job {
        let row: any Model
        var call: PreparedCall?
        var outcome: Result<Answer, Failure>?
    }

    private struct Answer {
        let results: Results
        let body: Data?
    }

    /// Behind a slow request, at most this many times `--jobs` answers wait for their turn.
    private static let waitingFactor: Int = 8

    private let call: Call
    private let paths: RowPaths
    private let rows: RowStream
    private let name: String?
    private let requester: Requester
    private let queue: JobQueue<Result<Answer, Failure>>
    private let started: Date
    /// The page of rows at hand, a job for each of them, and the number of rows before them.
    private var page: Results?
    private var jobs: [Job?] = []
    private var rowsBefore: Int = 0
    /// Positions in `jobs`: the first that has not been started, and the first that has not been handed on.
    private var nextToStart: Int = 0
    private var nextToGive: Int = 0
    private var doneCount: Int = 0
    private var rowsWithMorePages: Int = 0
    /// Whether `--all` could fetch any of those pages.
    private var wouldAllHelp: Bool = false
    /// Whether a later stage, such as `take`, may not want every answer.
    private var mayStopEarly: Bool = false

    init(_ call: Call, paths: RowPaths, rows: RowStream, name: String?, requester: Requester) {
        self.call = call
        self.paths = paths
        self.rows = rows
        self.name = name
        self.requester = requester
        queue = JobQueue(executor: requester.line.session.host.requestExecutor)
        started = requester.line.session.host.clock.now
    }

    private var line: LineRunner { requester.line }

    func expectToStop(after count: Int?) {
        mayStopEarly = true
        rows.expectToStop(after: nil)
    }

    func stop() async throws {
        finish()
        try await rows.stop()
    }

    func nextPage() async throws -> Results {
        do {
            if nextToGive == jobs.count { try await takeNextRows() }
            while nextToGive < jobs.count, jobs[nextToGive]?.outcome == nil {
                startJobs()
                try await finishOneJob()
            }
            let answers = giveFinishedJobs()
            if answers.isLast { finish() } else if !mayStopEarly { startJobs() }
            return answers
        } catch {
            finish()
            throw error
        }
    }

    /// Every request of a page is built before the first is sent, so that a bad row costs no quota.
    private func takeNextRows() async throws {
        rowsBefore += jobs.count
        page = try await rows.next()
        (nextToStart, nextToGive) = (0, 0)
        if let name, page?.rows.contains(where: { !$0.json[name].isEmpty }) == true {
            line.notices.warn("the answers replace each row's own `\(name)`; --as can give another name")
        }
        jobs = try (page?.rows ?? []).enumerated().map { position, row in
            try Task.checkCancellation()
            do {
                let prepared = try requester.prepare(call, row: paths.current(row), warn: line.notices.warn)
                try prepared.check()
                return Job(row: row, call: prepared)
            } catch let error where !(error is Stop) {
                return Job(
                    row: row, outcome: .failure(try tolerate(Failure(wrapping: error, at: call.span), at: position)))
            }
        }
        page?.rows = []
        try requester.clearToSend(jobs.compactMap { $0?.call })
    }

    private func startJobs() {
        let fetcher = requester.fetching.fetcher
        while nextToStart < jobs.count {
            if let call = jobs[nextToStart]?.call {
                let width = fetcher.jobs(for: call.route)
                let farthest = nextToGive + width * (mayStopEarly ? 1 : Self.waitingFactor)
                guard queue.runningCount < width, nextToStart < farthest else { break }
                queue.start(nextToStart) { await Self.answer(to: call, from: fetcher) }
            }
            nextToStart += 1
        }
        let goal = page?.isLast == true ? rowsBefore + jobs.count : nil
        line.notices.reporter.show(Progress(done: doneCount, goal: goal, unit: .requests, started: started))
    }

    private static func answer(to call: PreparedCall, from fetcher: Fetcher) async -> Result<Answer, Failure> {
        let reader = PageReader(call, fetcher: fetcher)
        reader.showsProgress = false
        do {
            return .success(Answer(results: try await RowStream(reader).collect(), body: reader.lastBody))
        } catch {
            return .failure(Failure(wrapping: error))
        }
    }

    private func finishOneJob() async throws {
        let (position, outcome) = try await queue.nextOutcome()
        doneCount += 1
        if case .failure(let failure) = outcome { _ = try tolerate(failure, at: position) }
        jobs[position]?.outcome = outcome
    }

    /// Reports a row's failure and returns it, if the settings say to go on.
    private func tolerate(_ failure: Failure, at position: Int) throws -> Failure {
        guard failure.status != .interrupted else { throw failure }
        let placed = failure.within(.row(rowsBefore + position + 1))
        guard line.settings.keepsGoing else { throw placed }
        line.session.report(placed, on: line.line, origin: line.origin)
        return failure
    }

    private func giveFinishedJobs() -> Results {
        var given = emptyPage()
        var bytes = 0
        while nextToGive < jobs.count, let job = jobs[nextToGive], let outcome = job.outcome {
            jobs[nextToGive] = nil
            nextToGive += 1
            switch outcome {
            case .success(let answer):
                bytes += answer.results.footprint?.bytes ?? 0
                line.session.lastBody = answer.body ?? line.session.lastBody
                if let shortfall = answer.results.shortfall, !shortfall.isByLimit {
                    rowsWithMorePages += 1
                    wouldAllHelp = wouldAllHelp || !shortfall.isOutOfReach
                }
                given.rows += name.map { [job.row.setting($0, to: answer.results.asValue)] } ?? answer.results.rows
            case .failure(let failure):
                // In the order of the rows, so that the exit status does not depend on timing.
                line.toleratedStatus = line.toleratedStatus ?? failure.status
                guard let name else { continue }
                given.rows.append(job.row.setting(name, to: .null).setting(name + "_error", to: JSON(failure.message)))
            }
        }
        given.footprint = Results.Footprint(bytes: bytes)
        given.isLast = nextToGive == jobs.count && page?.isLast != false
        return given
    }

    /// A page with the answers' columns, or with those of the rows and one more.
    private func emptyPage() -> Results {
        let replacesRows = call.options.contains { ["response", "download"].contains($0.option.name) }
        let command = replacesRows ? nil : call.request?.command
        guard let name, var kept = page?.reshaped([], by: "each") else {
            var answers = Results([], columns: command?.columns ?? [])
            answers.declaredPaths = command?.fields ?? []
            answers.continuation = .reshaped(by: "each")
            answers.origin = call.name + " for each row"
            answers.isLive = page?.isLive == true
            return answers
        }
        kept.addColumn(name)
        let answerPaths = (command?.columns ?? []) + (command?.fields ?? [])
        kept.declaredPaths += answerPaths.map { JSONPath("\(name).\($0)") } + [JSONPath(key: name + "_error")]
        return kept
    }

    private func finish() {
        queue.cancelAll()
        line.notices.reporter.show(nil)
        guard rowsWithMorePages > 0 else { return }
        let rows = rowsWithMorePages.counted("row")
        line.notices.sayAfterOutput(
            wouldAllHelp
                ? "the API has more pages for \(rows); add --all to the request"
                : "for \(rows), the API counts more than it gave", isWarning: true)
    }
}

extension Results {
    /// A record as an object, and a list as an array.
    fileprivate var asValue: JSON { isRecord && rows.count == 1 ? rows[0].json : JSON(array: rows.map(\.json)) }
}
