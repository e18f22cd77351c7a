import Endpoints
import Essentials
import ModuleKit

extension Response {
    /// The seconds that `Retry-After` asks for, as a number or as a date (RFC 9110 §10.2.3).
    func retryAfter(now: Date) -> TimeInterval? {
        guard let field = headers["Retry-After"] else { return nil }
        // A date is measured against the server's own clock, which may differ from ours.
        let seconds = Double(field) ?? date("Retry-After")?.timeIntervalSince(date("Date") ?? now)
        return seconds.flatMap { $0.isFinite ? min(max($0, 0), 1e9) : nil }
    }

    /// A header's value as an HTTP date (RFC 9110 §5.6.7).
    func date(_ name: String) -> Date? { headers[name].flatMap { Date(timestamp: $0, zone: .utc) } }
}
