import Endpoints
import Essentials
import Platform

/// A private HTTP cache (RFC 9111). Trouble with the disk makes a miss, never a failure.
struct CachingTransport: Transport {
    let next: any Transport
    let store: CacheStore
    let policy: Policy
    let clock: any WallClock
    /// Whether only a cookie says whose answer a request gets, which no later run would have.
    let isPrivate: @Sendable (Request) -> Bool
    /// Whether the endpoint can read a response. Some APIs send their errors with status 200.
    let isReadable: @Sendable (Response) -> Bool

    func send(_ request: Request) async throws -> Response {
        guard request.isRead else {
            defer { store.markStale(request.url, at: clock.now) }
            return try await next.send(request)
        }
        guard request.method == .get, request.body == nil, request.delivery != .download, !isConditional(request),
            !isPrivate(request)
        else {
            return try await next.send(request)
        }
        guard policy.cacheUse == .usual else {
            store.removeEntry(for: request)
            return try await next.send(request)
        }
        guard var entry = store.entry(for: request), entry.response.body.count <= policy.limits.maximumBody else {
            return keep(try await next.send(request), for: request)
        }
        let age = clock.now.timeIntervalSince(entry.received)
        if age >= 0, age < freshness(of: entry.response, received: entry.received),
            request.headers.directives["no-cache"] == nil
        {
            reportUse(of: entry.response, age: age, wasRevalidated: false)
            return entry.response
        }
        var conditional = request
        conditional.headers["If-None-Match"] = entry.response.headers["ETag"]
        conditional.headers["If-Modified-Since"] = entry.response.headers["Last-Modified"]
        var response = try await next.send(conditional)
        if response.status == 304 {
            // A 304 renews the kept headers, except those that describe the kept body (RFC 9111 §3.2).
            for name in ["Content-Length", "Content-Type"] { response.headers[name] = nil }
            for name in ["Age", "Date"] { entry.response.headers[name] = nil }
            entry.response.headers.merge(response.headers)
            response = entry.response
            reportUse(of: response, age: age, wasRevalidated: true)
        }
        return keep(response, for: request)
    }

    private func reportUse(of kept: Response, age: TimeInterval, wasRevalidated: Bool) {
        policy.report(.fromCache(age: age, wasRevalidated: wasRevalidated))
        if kept.wasScrubbed { policy.report(.hidKey) }
    }

    private func keep(_ response: Response, for request: Request) -> Response {
        let canRevalidate = response.headers["ETag"] != nil || response.headers["Last-Modified"] != nil
        let isForbidden =
            response.headers.directives["no-store"] != nil || request.headers.directives["no-store"] != nil
            || response.headers["Vary"]?.contains("*") == true
        let isWorthKeeping = canRevalidate || freshness(of: response, received: clock.now) > 0
        if response.status == 200, response.stream == nil, !isForbidden, isWorthKeeping, isReadable(response) {
            store.save(CacheStore.Entry(response: response, received: clock.now), for: request)
        }
        return response
    }

    /// The seconds after its arrival for which a response may be used without asking (RFC 9111 §4.2).
    private func freshness(of response: Response, received: Date) -> TimeInterval {
        let headers = response.headers
        let directives = response.headers.directives
        // Of a repeated `Age`, the first counts. The time since its `Date` is age too (§4.2.3).
        let statedAge = headers["Age"].flatMap { Double($0.prefix { $0 != "," }) } ?? 0
        let age = max(statedAge, response.date("Date").map(received.timeIntervalSince)?.rounded(.down) ?? 0, 0)
        if directives["no-cache"] != nil { return 0 }
        if let seconds = directives["max-age"] { return (Int(seconds).map(Double.init) ?? 0) - age }
        if headers["Expires"] != nil {
            return (response.date("Expires")?.timeIntervalSince(response.date("Date") ?? received) ?? 0) - age
        }
        // An `ETag` asks for revalidation, so a module's lifetime applies only where there is none.
        return headers["Cache-Control"] == nil && headers["ETag"] == nil ? policy.cacheLifetime : 0
    }

    /// A user who sends these wants the server's own answer.
    private func isConditional(_ request: Request) -> Bool {
        request.headers.fields.contains { $0.name.lowercased().hasPrefix("if-") } || request.headers["Range"] != nil
    }
}

extension Headers {
    /// The directives of `Cache-Control`. After a `;`, they have the grammar of parameters.
    fileprivate var directives: [String: String] {
        self["Cache-Control"].flatMap { HeaderList(";" + $0.replacing(",", with: ";")).elements.first?.parameters }
            ?? [:]
    }
}
