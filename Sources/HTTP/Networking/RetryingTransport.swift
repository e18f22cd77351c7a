import Endpoints
import Essentials
import JSON
import Platform

/// Tries a read again after a fault that passes. A write is sent once, since it may have taken effect (RFC 9110
/// §9.2.2).
struct RetryingTransport: Transport {
    /// The longest pause before each further try. The pause is at least half as long, at random.
    static let backoff: [TimeInterval] = [0.25, 0.5, 1]

    let next: any Transport
    let policy: Policy
    let clock: any WallClock

    func send(_ request: Request) async throws -> Response {
        for longest in request.isRead ? Self.backoff : [] {
            var leastPause: TimeInterval = 0
            do {
                let response = try await next.send(request)
                guard [502, 503, 504].contains(response.status) || response.seemsCut else { return response }
                if let asked = response.retryAfter(now: clock.now) {
                    guard asked <= policy.longestWait else { return response }
                    leastPause = asked
                }
            } catch let error as TransportError where error.kind == .passing {
                if policy.traces { policy.report(.trace("* \(error)")) }
            }
            let pause = max(TimeInterval.random(in: longest / 2...longest), leastPause)
            try await clock.countDown(seconds: pause, report: policy.report)
        }
        return try await next.send(request)
    }
}

extension Response {
    /// Where the end of the connection is the end of the body, only the JSON itself can show that it was cut.
    fileprivate var seemsCut: Bool {
        guard isSuccess, headers["Content-Length"] == nil, let last = body.last(where: { $0 > 0x20 }),
            !"]}".utf8.contains(last),
            mediaType?.contains("json") != false || "[{".utf8.contains(body.first { $0 > 0x20 } ?? 0)
        else { return false }
        do {
            _ = try JSON(parsing: body)
            return false
        } catch {
            return error.reason == .cutShort
        }
    }
}
