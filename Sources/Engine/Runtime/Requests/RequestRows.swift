import Checker
import Endpoints
import Essentials
import Failures
import Formats
import JSON
import Language
import ModuleKit
import Networking
import Platform
import Registry
import Rows

/// The rows of a request that is a stage of its own. It shows progress, and keeps the rows in case a later page fails.
final class RequestRows: BatchSource {
    /// On the last line of a run, at most this many bytes of rows are kept in case a later page fails.
    private static let finalLineLimit: Int = 8 << 20

    private let call: PreparedCall
    private let reader: PageReader
    private let requester: Requester
    private let started: Date
    private var soFar: Batch?
    private var weightSoFar: Int = 0
    private var keepsRows: Bool = true
    private var hasEnded: Bool = false

    init(_ call: PreparedCall, requester: Requester) {
        self.call = call
        self.requester = requester
        reader = PageReader(call, fetcher: requester.effects.fetcher)
        started = requester.effects.host.clock.now
    }

    private var notices: Notices { requester.notices }

    func expectToStop(after count: Int?) { reader.expectToStop(after: count) }

    func stop() {
        reader.dropRequestsAhead()
        notices.reporter.show(nil)
    }

    func nextBatch() async throws -> Batch? {
        guard !hasEnded else { return nil }
        let page: Batch?
        do {
            page = try await reader.nextBatch()
        } catch {
            notices.reporter.show(nil)
            guard let body = bodyForRawOutput(after: error) else { throw keepingRowsSoFar(error) }
            (requester.effects.shared.lastBody, hasEnded) = (body, true)
            return Batch([])
        }
        guard let page else { return nil }
        requester.effects.shared.lastBody = reader.lastBody
        notices.reporter.show(reader.hasEnded || page.provenance.isLive ? nil : progress)
        if reader.hasEnded { try remark(on: page) }
        if !page.provenance.isLive { keep(page) }
        return page
    }

    private func keepingRowsSoFar(_ error: any Error) -> any Error {
        let bookmark = reader.bookmark
        if bookmark.rowCount > 0, soFar != nil || !keepsRows {
            requester.rowsSoFar = .init(results: soFar, count: bookmark.rowCount, canGoOn: bookmark.hasMore)
        }
        return error
    }

    /// `-o raw` prints a body of any type. It is still a failure if it was cut short, or a module found it wanting.
    private func bodyForRawOutput(after error: any Error) -> Data? {
        guard requester.settings.output == .raw, requester.place.isOnlyStage, call.options.wantedRows == nil,
            case .unreadable(_, let response, let reason)? = (error as? Failure)?.problem as? RequestProblem,
            response.isSuccess
        else { return nil }
        do {
            _ = try response.json()
            return nil
        } catch {
            guard (error as? JSONError)?.reason != .cutShort else { return nil }
        }
        if call.route.module != nil || response.mediaType?.contains("json") == true {
            notices.warnAfterOutput(RunProblem.rawIsUnreadable(reason: reason ?? "it is no JSON"))
        }
        return response.body
    }

    private func keep(_ page: Batch) {
        guard keepsRows else { return }
        soFar.append(page)
        weightSoFar += page.weight
        if requester.place.isOnFinalLine, weightSoFar > Self.finalLineLimit, reader.pagesRead > 1 {
            (soFar, keepsRows) = (nil, false)
        }
    }

    private var progress: ProgressReport {
        let done = reader.bookmark.rowCount
        let wanted = call.options.wantedRows ?? .max
        let goal = reader.bookmark.pager.remaining.map { min(done + $0, wanted) } ?? (wanted < .max ? wanted : nil)
        let pagesLeft = ((goal ?? 0) - done) / max(done / reader.pagesRead, 1)
        return ProgressReport(
            done: done, goal: goal, unit: .rows, started: started,
            leastLeft: call.route.pacing.leastTime(for: pagesLeft))
    }

    private func remark(on last: Batch) throws {
        if reader.bookmark.rowCount == 0 {
            let request = try call.endpoint(for: call.makePager()).request
            // A posted search gets no note: it is no write, and its address does not show what was asked.
            if request.method == .get {
                notices.noteAfterOutput("No hits for \(request.printableURL)")
            } else if call.options.wantedRows == nil {
                notices.noteAfterOutput("Done: \(request.method) \(request.printableURL)")
            }
        } else if call.route.command.form == .direct, last.provenance.isRecord, requester.place.isOnlyStage,
            requester.settings.output == .table,
            let key = last.rows.first?.json.keyOfRows
        {
            notices.noteAfterOutput("Add rows=\(key.asWord) to make rows of that list.")
        }
    }
}
