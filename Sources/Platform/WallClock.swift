import Foundation

/// The time, and waiting. Tests hand in one that does not really wait.
package protocol WallClock: Sendable {
    var now: Date { get }
    var zone: TimeZone { get }
    func sleep(seconds: TimeInterval) async throws
}

package struct SystemClock: WallClock {
    package init() {}

    package var now: Date { Date() }
    /// Loading the zone takes some milliseconds, so callers ask only when they need it.
    package var zone: TimeZone { .current }

    package func sleep(seconds: TimeInterval) async throws {
        try await Task.sleep(for: .seconds(seconds))
    }
}
