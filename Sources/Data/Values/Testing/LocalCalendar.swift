import Essentials
import Text
import Time

/// The user's time zone, and what `today` and `now` mean.
package struct LocalCalendar: Sendable {
    package let zone: Zone
    package let today: @Sendable () -> Day
    package let now: @Sendable () -> Date

    package init(zone: Zone, today: @escaping @Sendable () -> Day, now: @escaping @Sendable () -> Date) {
        self.zone = zone
        self.today = today
        self.now = now
    }

    package func `in`(_ other: Zone?) -> LocalCalendar { LocalCalendar(zone: other ?? zone, today: today, now: now) }

    /// The moments of the whole day or month that a text names, such as `yesterday` or `2025-01`.
    package func period(_ text: String) -> Range<Moment>? {
        let parts = text.utf8.count == 7 ? text.split(separator: "-") : []
        if parts.count == 2, parts[0].count == 4, let year = Int(parts[0]), let month = Int(parts[1]) {
            return period(
                from: Day(year: year, month: month, day: 1),
                upTo: Day(year: year + month / 12, month: month % 12 + 1, day: 1))
        }
        guard Date(relative: text, now: now) == nil else { return nil }
        return (try? Day(text, today: today)).flatMap(period(of:))
    }

    func period(of day: Day) -> Range<Moment>? { period(from: day, upTo: day.adding(days: 1)) }

    package func period(ofYear year: Int) -> Range<Moment>? {
        guard (1000...9999).contains(year) else { return nil }
        return period(from: Day(year: year, month: 1, day: 1), upTo: Day(year: year + 1, month: 1, day: 1))
    }

    private func period(from first: Day?, upTo after: Day?) -> Range<Moment>? {
        guard let first else { return nil }
        let start = Moment(first, zone: zone)
        return start..<max(after.map { Moment($0, zone: zone) } ?? Moment(.distantFuture), start)
    }
}
