import Essentials
import Platform

extension WallClock {
    /// Waits, reporting each second of a wait that is long enough to notice.
    func countDown(seconds: TimeInterval, report: (NetworkEvent) -> Void) async throws {
        guard seconds > 1.5 else { return try await sleep(seconds: seconds) }
        defer { report(.waiting(secondsLeft: 0, isFirst: false)) }
        let end = now + seconds
        var left = seconds
        while left > 0 {
            report(.waiting(secondsLeft: left, isFirst: left == seconds))
            try await sleep(seconds: min(left, 1))
            left = min(end.timeIntervalSince(now), left - 1)
        }
    }
}
