import Essentials
import ModuleKit
import Platform
import Text

struct FanOut {
    private static let usualJobs: Int = 8

    let call: Call
    let route: Route
    let context: Context
    /// By the order of the rows, so that the exit status does not depend on timing.
    var firstFailure: (row: Int, status: ExitStatus)?

    mutating func run(over rows: [any Model]) async throws {
        defer { context.toleratedStatus = context.toleratedStatus ?? firstFailure?.status }
        // Every request is built first, so that a bad row costs no quota.
        var jobs: [(row: Int, inquiry: Inquiry)] = []
        var warned: Set<String> = []
        for (position, row) in rows.enumerated() {
            do {
                let inquiry = try context.inquiry(for: call, route: route, row: row, warned: &warned)
                try inquiry.check()
                jobs.append((position, inquiry))
            } catch let error where !(error is Stop) {
                try tolerate(Failure(error, at: call.span), inRow: position)
            }
        }
        guard try context.clearToSend(jobs.map(\.inquiry)) else { return context.replace(with: .unsent) }
        let fetcher = context.makeFetcher()
        let harvests = try await send(jobs, with: fetcher)
        var results = Results(harvests.flatMap(\.rows), of: route.command)
        results.sequel = .reshaped(by: "each")
        results.source = Results.Source(bytes: harvests.reduce(0) { $0 + $1.bytes })
        context.session.lastBody = harvests.last?.lastBody ?? context.session.lastBody
        try context.produce(results)
        fetcher.noteCacheUse()
        for note in Set(harvests.flatMap(\.notes)).sorted().prefix(5) { context.reporter.note(note) }
        if case let open = harvests.count(where: { $0.pager.hasMore && $0.pager.inquiry.wanted == nil }), open > 0 {
            context.reporter.note("The API has more pages for \(open.counted("row")); add --all to the request.")
        }
    }

    /// Returns the harvests that came through, in the order of the rows.
    private mutating func send(_ jobs: [(row: Int, inquiry: Inquiry)], with fetcher: Fetcher) async throws -> [Harvest]
    {
        let width = context.settings.jobs ?? route.module?.pace.jobs ?? Self.usualJobs
        let started = context.host.clock.now
        defer { context.reporter.clearStatus() }
        return try await withThrowingTaskGroup(of: (row: Int, harvest: Harvest).self) { group in
            var waiting = jobs[...]
            var finished: [(row: Int, harvest: Harvest)] = []
            var done = 0
            func startNext() {
                guard let (row, inquiry) = waiting.popFirst() else { return }
                group.addTask { (row, try await fetcher.harvest(Pager(inquiry), wanted: inquiry.wanted)) }
            }
            for _ in 0..<width { startNext() }
            context.reporter.showProgress(done: 0, of: jobs.count, noun: "requests", since: started)
            while let job = try await group.next() {
                if let failure = job.harvest.failure {
                    try tolerate(failure, inRow: job.row)
                } else {
                    finished.append(job)
                }
                done += 1
                context.reporter.showProgress(done: done, of: jobs.count, noun: "requests", since: started)
                startNext()
            }
            return finished.sorted { $0.row < $1.row }.map(\.harvest)
        }
    }

    /// Reports a row's failure and goes on, if the settings allow that.
    private mutating func tolerate(_ failure: Failure, inRow position: Int) throws {
        guard failure.status != .interrupted else { throw failure }
        var failure = failure
        failure.message = "row \(position + 1): " + failure.message
        guard context.settings.keepsGoing else { throw failure }
        context.session.report(failure, on: context.line, origin: context.origin)
        if position < firstFailure?.row ?? .max { firstFailure = (position, failure.status) }
    }
}
