import Checker
import Endpoints
import Essentials
import Failures
import ModuleKit
import Networking
import OAuth
import Platform
import Registry
import Synchronization
import Text

/// Sends one line's requests under its settings, if its permissions allow. Tasks may share it.
final class Fetcher: Sendable {
    private static let usualJobs: Int = 8

    let host: HostSystem
    let settings: Settings
    let notices: Notices
    private let permissions: Permissions
    private let wasUsed: Atomic<Bool> = .init(false)
    private let cacheHits: Mutex<(count: Int, oldest: TimeInterval?)> = .init((0, nil))

    init(host: HostSystem, settings: Settings, notices: Notices, permissions: Permissions) {
        self.host = host
        self.settings = settings
        self.notices = notices
        self.permissions = permissions
    }

    var hasBeenUsed: Bool { wasUsed.load(ordering: .relaxed) }

    /// How many requests of this route may be in flight.
    func jobs(for route: Route) -> Int {
        min(settings.jobs ?? route.account?.jobs ?? Self.usualJobs, Descriptor.affordableConnections)
    }

    /// The files for a connection: those of the configuration, unless an option names others.
    func connection(for account: Account?) -> ConnectionOptions {
        guard settings.connection != ConnectionOptions() else { return account?.connection ?? ConnectionOptions() }
        let typed = ConnectionOptions.fields.reduce(into: settings.connection) { options, field in
            options[keyPath: field.path] = options[keyPath: field.path].map { host.environment.file(named: $0).path }
        }
        return account?.connection.overridden(by: typed) ?? typed
    }

    func load<Value>(_ endpoint: Endpoint<Value>, for call: PreparedCall?, afresh: Bool = false) async throws -> (
        value: Value, response: Response
    ) {
        let request = endpoint.request
        try permissions.require(request.isRead ? .sendRead : .sendWrite)
        wasUsed.store(true, ordering: .relaxed)
        var policy = policy(for: call?.route)
        let showsResponse = call?.options.showsResponse == true
        if showsResponse || afresh || call?.options.isFresh == true { policy.cacheUse = .refused }
        if !request.parts.isEmpty { policy.limits.onUpload = uploadProgress() }
        let ticker = notices.isAtPrompt ? Task { await showWaiting(for: request.url.host() ?? "the server") } : nil
        defer {
            ticker?.cancel()
            if ticker != nil { notices.reporter.showWait(nil, for: "") }
        }
        do {
            let sent = host.clock.now
            var response = try await host.network.transport(for: endpoint, policy: policy).send(request)
            response.seconds = host.clock.now.timeIntervalSince(sent)
            return (try endpoint.parse(response), response)
        } catch {
            if showsResponse, let response = (error as? RateLimitError)?.response {
                return (try endpoint.parse(response), response)
            }
            throw failure(for: error, of: request, route: call?.route)
        }
    }

    private func showWaiting(for server: String) async {
        for seconds in 1... {
            guard (try? await Task.sleep(for: .seconds(1))) != nil else { return }
            notices.reporter.showWait(seconds, for: server)
        }
    }

    private func uploadProgress() -> @Sendable (Int, Int) -> Void {
        { [notices, started = host.clock.now] sent, total in
            notices.reporter.show(ProgressReport(done: sent, goal: total, unit: .bytes, started: started))
        }
    }

    /// Says, once for the whole line, that answers came from the cache.
    func noteCacheUse() {
        let (count, oldest) = cacheHits.withLock { exchange(&$0, with: (0, nil)) }
        guard count > 0 else { return }
        let subject = count == 1 ? "From the cache" : "\(count.grouped) answers from the cache"
        let age = oldest.map {
            ", \($0.spokenDuration) old" + (settings.servesAssistants ? "." : "; --no-cache asks again.")
        }
        notices.note(subject + (age ?? "; the server says nothing has changed."))
    }

    private func policy(for route: Route?) -> Policy {
        var policy = Policy()
        policy.limits.timeout = settings.timeout
        policy.limits.maximumBody = settings.maximumBody
        policy.limits.timesOutLiveStreams = settings.hasOwnTimeout
        policy.limits.connection = connection(for: route?.account)
        policy.profile = route?.account?.profile
        policy.account = route?.account?.storeName ?? ""
        if let signIn = route?.signIn, let wire = host.network.wire(forProviderOf: policy.limits) {
            policy.signIn = { [clock = host.clock] in
                SigningInTransport(next: $0, signIn: signIn, wire: wire, clock: clock)
            }
        }
        policy.longestWait = settings.longestWait
        policy.cacheUse = settings.skipsCache ? .refused : .usual
        policy.traces = settings.isVerbose
        policy.pacing = route?.pacing ?? Pacing()
        policy.cacheLifetime = route?.module?.cacheLifetime ?? 0
        policy.replaysAnyOrigin = route?.module != nil
        policy.report = { [self, name = route?.module?.name ?? "the server"] in handle($0, from: name) }
        return policy
    }

    private func handle(_ event: NetworkEvent, from server: String) {
        switch event {
        case .trace(let text):
            notices.reporter.verbatim(text)
        case .waiting(let seconds, let isFirst):
            notices.reporter.countDown(seconds, for: server, isFirst: isFirst && !settings.isQuiet)
        case .notRecorded:
            notices.warn(RunProblem.notRecorded)
        case .ranOutOfRecording:
            notices.warnAfterOutput(RunProblem.ranOutOfRecording)
        case .replayedByTurn(let key):
            notices.warn(RunProblem.replayedByTurn(key: key))
        case .hidKey:
            notices.warn(RunProblem.hidKey)
        case .fromCache(let age, let wasRevalidated):
            if settings.isVerbose { notices.reporter.verbatim("* answered from the cache") }
            cacheHits.withLock { $0 = ($0.count + 1, wasRevalidated ? $0.oldest : max($0.oldest ?? 0, age)) }
        }
    }
}
