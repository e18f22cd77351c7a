import Essentials
import Time

/// The time, and waiting. Tests hand in one that does not really wait.
package protocol WallClock: Sendable {
    var now: Date { get }
    var zone: Zone { get }
    func sleep(seconds: TimeInterval) async throws
}

package struct SystemClock: WallClock {
    package init() {}

    package var now: Date { Date() }
    package var zone: Zone { .local }

    package func sleep(seconds: TimeInterval) async throws {
        try await Task.sleep(for: .seconds(seconds))
    }
}
