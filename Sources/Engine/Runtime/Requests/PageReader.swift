import Checker
import Endpoints
import Essentials
import Failures
import Formats
import JSON
import Manifests
import ModuleKit
import Networking
import Platform
import Registry
import Rows
import Values

/// Fetches the pages of one call, in order. Where a total tells which pages there are, it asks for several at once.
final class PageReader: BatchSource {
    private typealias Answer = (value: Page<any Model>, response: Response)
    private typealias StartedRequest = (endpoint: Endpoint<Page<any Model>>, task: Task<Answer, any Error>)

    private(set) var bookmark: Bookmark
    /// The body of the last page that gave rows, or else of the first.
    private(set) var lastBody: Data?
    private(set) var pagesRead: Int = 0
    private let call: PreparedCall
    private let fetcher: Fetcher
    /// The rows that are still wanted; `nil` for just one page.
    private var wanted: Int?
    private var requestsAhead: [PageCursor: StartedRequest] = [:]
    private var mayStopEarly: Bool = false
    private(set) var hasEnded: Bool = false
    /// What the API reported as wrong beside the rows of the last page.
    private var failureAfterRows: Failure?
    private var gap: PagingNotice?
    private(set) var doubt: PagingNotice?
    /// Whether rows are known to be missing, though that was accepted.
    private(set) var hasAcceptedGap: Bool = false
    /// When the first request was sent, by the server's clock if it tells that.
    private(set) var start: Date?

    /// The rest of a body that is still arriving.
    private var live: LiveRows?
    /// Whether a download shows its own progress.
    var showsProgress: Bool = true

    /// From a bookmark, it reads one more page.
    init(_ call: PreparedCall, from bookmark: Bookmark? = nil, fetcher: Fetcher) {
        self.call = call
        self.fetcher = fetcher
        self.bookmark = bookmark ?? Bookmark(startOf: call)
        wanted = bookmark == nil ? call.options.wantedRows : nil
    }

    /// Reads all the pages from a bookmark on.
    convenience init(_ call: PreparedCall, resuming bookmark: Bookmark, fetcher: Fetcher) {
        self.init(call, fetcher: fetcher)
        self.bookmark = bookmark
    }

    deinit { dropRequestsAhead() }

    func expectToStop(after count: Int?) { mayStopEarly = true }

    func stop() { dropRequestsAhead() }

    func dropRequestsAhead() {
        live = nil
        for started in exchange(&requestsAhead, with: [:]).values { started.task.cancel() }
    }

    func nextBatch() async throws -> Batch? {
        if let failureAfterRows { throw failureAfterRows }
        guard !hasEnded else { return nil }
        try Task.checkCancellation()
        if live != nil { return try await nextLivePage() }
        let spare = exchange(&bookmark.spareRows, with: [])
        var page = spare.isEmpty ? try await fetchPage() : Batch(spare)
        if live != nil { return try await nextLivePage() }
        pagesRead += 1
        if let room = wanted {
            bookmark.spareRows = Array(page.rows.dropFirst(room))
            page.rows.removeLast(bookmark.spareRows.count)
            wanted = room - page.rows.count
        }
        bookmark.rowCount += page.rows.count
        weighGap()
        describe(&page)
        if hasEnded { dropRequestsAhead() }
        return page
    }

    private func nextLivePage() async throws -> Batch {
        var page = Batch(records: try await live?.nextRows() ?? [], origin: call.route.name)
        pagesRead += 1
        page.rows = Array(page.rows.prefix(wanted ?? .max))
        wanted = wanted.map { $0 - page.rows.count }
        bookmark.rowCount += page.rows.count
        page.provenance.isLive = true
        hasEnded = live?.hasEnded != false || wanted == 0
        if hasEnded { live = nil }
        return page
    }

    /// Saves a download and returns its record, or starts on a live body and returns no rows; else `nil`.
    private func takeStream(of response: Response, to request: Request) async throws -> Batch? {
        let explain = { [fetcher, call] in fetcher.failure(for: $0, of: request, route: call.route) }
        guard let path = call.options.download else {
            live = LiveRows(response, limit: fetcher.settings.maximumBody, explain: explain)
            return live == nil ? nil : Batch([])
        }
        do {
            let saved = try await fetcher.download(response, to: File(path), showingProgress: showsProgress)
            return Decoded(saved).batch
        } catch {
            throw explain(error)
        }
    }

    /// Fills in the page's columns and origin, and what the API still has.
    private func describe(_ page: inout Batch) {
        let command = call.route.command
        if !call.options.replacesRows {
            if !command.columns.isEmpty, !page.schema.isSheet { page.schema.show(command.columns, as: .declared) }
            page.schema.know(command.fields)
        }
        page.provenance.origin = call.route.name
        page.provenance.continuation = bookmark.hasMore ? .pages(bookmark) : .none
        page.provenance.shortfall = bookmark.shortfall(isMeant: wanted == 0 || fetcher.settings.acceptsParts)
        let wantsMore = (wanted ?? 0) > 0
        hasEnded = !bookmark.hasMore || !wantsMore
    }

    private func fetchPage() async throws -> Batch {
        let (fetched, notices) = try await turnPage()
        if let fetched, let standIn = try await takeStream(of: fetched.response, to: fetched.request) { return standIn }
        defer { report(notices) }
        guard let fetched else { return Batch([]) }
        if start == nil, call.options.isFresh {
            start = (JSON(fetched.response.headers["Date"]).date ?? fetcher.host.clock.now) - fetched.response.seconds
        }
        if !fetched.page.rows.isEmpty || lastBody == nil { lastBody = fetched.response.body }
        return results(of: (fetched.page, fetched.response), to: fetched.request)
    }

    private func turnPage() async throws -> (fetched: Pager.Fetched?, notices: [PagingNotice]) {
        var pager = bookmark.pager
        defer { bookmark.pager = pager }
        if pager.hasShifted { dropRequestsAhead() }
        let started = pager.next.flatMap { requestsAhead.removeValue(forKey: $0) }
        defer { started?.task.cancel() }
        let endpoint = try started?.endpoint ?? call.endpoint(for: pager)
        if endpoint.request.isRead { try requestAhead() }
        do {
            return try await pager.turn { _ in
                let answer = try await load(endpoint, startedAs: started?.task)
                return Pager.Fetched(answer.value, of: answer.response, to: endpoint.request)
            }
        } catch {
            let failure = error as? Failure ?? fetcher.failure(for: error, of: endpoint.request, route: call.route)
            guard pager.isOnlyProbing, failure.status != .interrupted else { throw failure }
            return (nil, pager.giveUpProbing(because: failure.message))
        }
    }

    private func results(of answer: Answer, to request: Request) -> Batch {
        let page = answer.value
        if let note = page.note { fetcher.notices.warnAfterOutput(RunProblem.fromModule(note)) }
        page.remarks.forEach(fetcher.notices.noteAfterOutput)
        if !page.errors.isEmpty {
            failureAfterRows = refusal(answer.response, to: request, saying: page.errors.joined(separator: "; "))
        }
        var results = Batch(
            page.rows.map(Row.init(model:)), schema: Schema(declaring: (page.header ?? []).map(JSONPath.init(key:))))
        results.provenance.isRecord = page.isRecord && bookmark.rowCount == 0
        results.schema.isSheet = page.separator != nil
        results.schema.sources = [NotationSource(rows: page.rows.map(\.json), separator: page.separator)]
        return results
    }

    private func refusal(_ response: Response, to request: Request, saying words: String) -> Failure {
        fetcher.failure(for: ResponseError(response, kind: .refused, message: words), of: request, route: call.route)
    }

    private func load(_ endpoint: Endpoint<Page<any Model>>, startedAs task: Task<Answer, any Error>?) async throws
        -> Answer
    {
        guard let task else { return try await fetcher.load(endpoint, for: call, afresh: bookmark.pager.hasShifted) }
        return try await withTaskCancellationHandler {
            try await task.value
        } onCancel: {
            task.cancel()
        }
    }

    /// Starts the requests for the pages after the next one. A reader that may stop early gets them only by degrees.
    private func requestAhead() throws {
        let pager = bookmark.pager
        guard let wanted, pagesRead > 0 else { return }
        let rowsPerPage = max(bookmark.rowCount / pagesRead, 1)
        let pagesWanted = (wanted - 1) / rowsPerPage
        // An early stop then wastes at most one request for every four pages read.
        let pagesRisked = mayStopEarly ? pagesRead / 4 : Int.max
        let cursors = pager.upcoming(atMost: min(fetcher.jobs(for: call.route) - 1, pagesWanted, pagesRisked))
        for stale in requestsAhead.keys where !cursors.contains(stale) {
            requestsAhead.removeValue(forKey: stale)?.task.cancel()
        }
        for cursor in cursors where requestsAhead[cursor] == nil { try startRequest(at: cursor) }
    }

    private func startRequest(at cursor: PageCursor) throws {
        let endpoint = try call.endpoint(at: cursor, pagedBy: bookmark.pager.parameterNames)
        // A command that was declared a read may still have built a write.
        guard endpoint.request.isRead else { return }
        let task = Task(executorPreference: fetcher.host.requestExecutor) { [fetcher, call] in
            try await fetcher.load(endpoint, for: call)
        }
        requestsAhead[cursor] = (endpoint, task)
    }

    private func report(_ notices: [PagingNotice]) {
        for notice in notices {
            switch notice.weight {
            case .remark: fetcher.notices.noteAfterOutput(notice.wording.message)
            case .doubt:
                doubt = notice
                fetcher.notices.warnAfterOutput(notice)
            case .gap: gap = notice
            }
        }
    }

    /// Rows that are known to be missing fail the line, unless those that came are enough.
    private func weighGap() {
        guard let gap = exchange(&gap, with: nil), wanted != 0 else { return }
        if fetcher.settings.acceptsParts || wanted == nil {
            hasAcceptedGap = true
            fetcher.notices.noteAfterOutput("This is a part: \(gap.wording.message).")
        } else {
            failureAfterRows = failureAfterRows ?? Failure(gap)
        }
    }
}

extension Failure: PageRefusal {
    package var answeredStatus: Int? {
        guard let problem = problem as? RequestProblem else { return nil }
        // A recording ends where its run did, so what it lacks was no page then.
        if case .notRecorded = problem { return 404 }
        return problem.response?.status
    }
}
