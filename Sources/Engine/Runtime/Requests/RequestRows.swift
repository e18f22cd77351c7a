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
final class RequestRows: PageSource {
    /// On the last line of a run, at most this many bytes of rows are kept in case a later page fails.
    private static let finalLineLimit: Int = 8 << 20

    private let call: PreparedCall
    private let reader: PageReader
    private let line: LineRunner
    private let fetching: LineFetching
    private let started: Date
    private var soFar: Results?
    private var keepsRows: Bool = true

    init(_ call: PreparedCall, line: LineRunner, fetching: LineFetching) {
        self.call = call
        self.line = line
        self.fetching = fetching
        reader = PageReader(call, fetcher: fetching.fetcher)
        started = line.session.host.clock.now
    }

    func expectToStop(after count: Int?) { reader.expectToStop(after: count) }

    func stop() {
        reader.dropRequestsAhead()
        line.notices.reporter.show(nil)
    }

    func nextPage() async throws -> Results {
        let page: Results
        do {
            page = try await reader.nextPage()
        } catch {
            line.notices.reporter.show(nil)
            if let body = bodyForRawOutput(after: error) {
                line.session.lastBody = body
                return Results([])
            }
            let bookmark = reader.bookmark
            if bookmark.rowCount > 0, soFar != nil || !keepsRows {
                fetching.interruptedRequest = .init(results: soFar, count: bookmark.rowCount, canGoOn: bookmark.hasMore)
            }
            throw error
        }
        line.session.lastBody = reader.lastBody
        line.notices.reporter.show(page.isLast || page.isLive ? nil : progress)
        if page.isLast { try remark(on: page) } else if !page.isLive { keep(page) }
        return page
    }

    /// `-o raw` prints a body of any type. It is still a failure if it was cut short, or a module found it wanting.
    private func bodyForRawOutput(after error: any Error) -> Data? {
        guard line.settings.output == .raw, line.line.stages.count == 1, call.options.wantedRows == nil,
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
            line.notices.sayAfterOutput(
                "this body cannot be read as rows: \(reason ?? "it is no JSON")", isWarning: true)
        }
        return response.body
    }

    private func keep(_ page: Results) {
        guard keepsRows else { return }
        soFar.append(page)
        if line.isFinal, soFar?.footprint?.bytes ?? 0 > Self.finalLineLimit { (soFar, keepsRows) = (nil, false) }
    }

    private var progress: Progress {
        let done = reader.bookmark.rowCount
        let wanted = call.options.wantedRows ?? .max
        let goal = reader.bookmark.pager.remaining.map { min(done + $0, wanted) } ?? (wanted < .max ? wanted : nil)
        let pagesLeft = ((goal ?? 0) - done) / max(done / reader.pagesRead, 1)
        return Progress(
            done: done, goal: goal, unit: .rows, started: started,
            leastLeft: call.route.pacing.leastTime(for: pagesLeft))
    }

    private func remark(on last: Results) throws {
        if reader.bookmark.rowCount == 0 {
            let request = try call.endpoint(for: call.makePager()).request
            line.notices.sayAfterOutput(
                request.method == .get
                    ? "No hits for \(request.printableURL)" : "Done: \(request.method) \(request.printableURL)")
        } else if call.route.command.form == .direct, last.isRecord, line.line.stages.count == 1,
            line.settings.output == .table,
            let key = last.rows.first?.json.keyOfRows
        {
            line.notices.sayAfterOutput("Add rows=\(key.asWord) to make rows of that list.")
        }
    }
}
