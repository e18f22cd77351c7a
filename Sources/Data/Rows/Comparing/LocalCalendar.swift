import Essentials
import ModuleKit

/// The user's time zone and the day that `today` means.
package struct LocalCalendar: Sendable {
    package let zone: Zone
    package let today: @Sendable () -> Day

    package init(zone: Zone, today: @escaping @Sendable () -> Day) {
        self.zone = zone
        self.today = today
    }

    /// The moments of the whole day or month that a text names, such as `yesterday` or `2025-01`.
    package func period(_ text: String) -> Range<Date>? {
        let first: Day?
        let after: Day?
        let parts = text.utf8.count == 7 ? text.split(separator: "-") : []
        if parts.count == 2, parts[0].count == 4, let year = Int(parts[0]), let month = Int(parts[1]) {
            first = Day(year: year, month: month, day: 1)
            after = Day(year: year + month / 12, month: month % 12 + 1, day: 1)
        } else {
            first = try? Day(text, today: today)
            after = first?.adding(days: 1)
        }
        guard let start = first?.start(in: zone) else { return nil }
        return start..<max(after?.start(in: zone) ?? .distantFuture, start)
    }
}
