import Essentials
import ModuleKit

/// The limits that one request counts against.
package struct Pacing: Sendable {
    package var bucket: String = "all"
    package var rates: [Rate] = []
    /// Whether the rates are the user's own, which hold whatever the API says is left.
    package var isOverride: Bool = false
    package var pace: Pace = .init()

    package init() {}

    /// The seconds that the rates alone will make this many requests take.
    package func leastTime(for requests: Int) -> TimeInterval {
        rates.map { Double(max(requests, 0) / $0.count) * $0.span.rawValue }.max() ?? 0
    }
}
