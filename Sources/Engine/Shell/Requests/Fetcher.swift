import Endpoints
import Essentials
import ModuleKit
import Networking
import Synchronization
import Text

/// Sends the requests of one stage, under its settings. Tasks may share it.
final class Fetcher: Sendable {
    private let host: Host
    private let settings: Settings
    private let reporter: Reporter
    private let cacheHits: Mutex<(count: Int, oldest: TimeInterval?)> = .init((0, nil))
    private let hasHiddenKey: Atomic<Bool> = .init(false)

    init(host: Host, settings: Settings, reporter: Reporter) {
        self.host = host
        self.settings = settings
        self.reporter = reporter
    }

    /// Fetches one page, or pages until there are `wanted` rows. `onPage` may take the rows away.
    func harvest(_ pager: Pager, wanted: Int?, onPage: (inout Harvest) throws -> Void = { _ in }) async throws
        -> Harvest
    {
        var harvest = Harvest(pager: pager)
        repeat {
            var rows = exchange(&harvest.pager.spare, with: [])
            do {
                if rows.isEmpty { rows = try await fetchPage(into: &harvest) }
            } catch {
                harvest.failure = Failure(error)
                return harvest
            }
            harvest.pages += 1
            let room = (wanted ?? .max) - harvest.count
            harvest.pager.spare = Array(rows.dropFirst(room))
            harvest.rows += rows.prefix(room)
            harvest.count += min(rows.count, room)
            try onPage(&harvest)
        } while harvest.count < wanted ?? 0 && harvest.pager.hasMore
        return harvest
    }

    /// Loads what is no command's, such as a picture.
    func load<Value>(_ url: URL, parse: @escaping @Sendable (Response) throws -> Value) async throws -> Value {
        var request = Request(url: url, headers: ["User-Agent": "apish/\(host.version)"])
        request.extractInlineCredentials()
        return try await load(Endpoint(request, parse: parse), route: nil).value
    }

    /// Says, once for the whole stage, that answers came from the cache.
    func noteCacheUse() {
        let (count, oldest) = cacheHits.withLock { exchange(&$0, with: (0, nil)) }
        guard count > 0 else { return }
        let subject = count == 1 ? "From the cache" : "\(count.grouped) answers from the cache"
        reporter.note(
            subject
                + (oldest.map { ", \($0.spokenDuration) old; --no-cache asks again." }
                    ?? "; the server says nothing has changed."))
    }

    private func fetchPage(into harvest: inout Harvest) async throws -> [any Model] {
        try Task.checkCancellation()
        let endpoint = try harvest.pager.endpoint()
        let (page, response) = try await load(endpoint, route: harvest.pager.inquiry.route)
        let (rows, note) = harvest.pager.advance(past: page, request: endpoint.request)
        for case let note? in [page.note, note] where !harvest.notes.contains(note) { harvest.notes.append(note) }
        harvest.isRecord = page.isRecord && harvest.lastBody == nil
        harvest.lastBody = response.body
        harvest.bytes += response.body.count
        return rows
    }

    private func load<Value>(_ endpoint: Endpoint<Value>, route: Route?) async throws -> (
        value: Value, response: Response
    ) {
        do {
            let response = try await host.network.transport(for: endpoint, policy: policy(for: route)).send(
                endpoint.request)
            return (try endpoint.parse(response), response)
        } catch {
            throw Failure(error, of: endpoint.request, route: route, host: host, isDemo: settings.isDemo)
        }
    }

    private func policy(for route: Route?) -> Policy {
        var policy = Policy()
        policy.limits.timeout = settings.timeout
        policy.limits.maximumBody = settings.maximumBody
        policy.longestWait = settings.longestWait
        policy.usesCache = !settings.skipsCache
        policy.traces = settings.isVerbose
        policy.pacing = route?.pacing ?? Pacing()
        policy.cacheLifetime = route?.module?.cacheLifetime ?? 0
        policy.replaysAnyOrigin = route?.module != nil
        policy.report = { [self, name = route?.module?.name ?? "the server"] event in
            switch event {
            case .trace(let text): reporter.note(text, wraps: false)
            case .waiting(let seconds, let isFirst): reporter.countDown(seconds, for: name, isFirst: isFirst)
            case .hidKey:
                guard !hasHiddenKey.exchange(true, ordering: .relaxed) else { return }
                reporter.warn("the answer held what was sent as a key; a $NAME stands in its place")
            case .fromCache(let age, let wasRevalidated):
                if settings.isVerbose { reporter.note("* answered from the cache") }
                cacheHits.withLock { $0 = ($0.count + 1, wasRevalidated ? $0.oldest : max($0.oldest ?? 0, age)) }
            }
        }
        return policy
    }
}
