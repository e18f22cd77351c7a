import Essentials
import Text

/// A point in time, to the nanosecond. A `Date` would take two that are closer than a microsecond for one.
package struct Moment: Hashable, Comparable, Sendable {
    /// Since 1970.
    package let seconds: Int
    package let nanoseconds: Int

    /// Reads a day, with or without a time, that has the year first or the month by name. With no offset, it is in `zone`.
    ///
    /// Foundation's parsers each take one spelling, and APIs mix them: `2024-04-03T10:02:24Z`, `2024/4/3 10:02`,
    /// `Wed, 03 Apr 2024 10:02:24 GMT`, `Wed Apr 03 10:02:24 +0000 2024`, `April 3, 2024 at 10:02 AM`.
    package init?(_ text: Bytes, zone: Zone) {
        guard (6...80).contains(text.count), let stamp = Timestamp(yearFirst: text) ?? Timestamp(inWords: text) else {
            return nil
        }
        let shown = stamp.day.daysSince1970 * 86_400 + stamp.second
        seconds = stamp.offset.map { shown - $0 } ?? zone.seconds(showing: shown)
        nanoseconds = stamp.nanosecond
    }

    /// A day's first moment.
    package init(_ day: Day, zone: Zone) {
        seconds = zone.seconds(showing: day.daysSince1970 * 86_400)
        nanoseconds = 0
    }

    package init(_ date: Date) {
        let whole = date.timeIntervalSince1970.rounded(.down)
        seconds = Int(whole)
        nanoseconds = Int((date.timeIntervalSince1970 - whole) * 1e9)
    }

    /// `nil` outside the years 1 to 9999.
    package init?(nanosecondsSince1970 all: Int128) {
        let rest = (all % 1_000_000_000 + 1_000_000_000) % 1_000_000_000
        guard let whole = Int(exactly: (all - rest) / 1_000_000_000), Day.epochSeconds.contains(Double(whole)) else {
            return nil
        }
        seconds = whole
        nanoseconds = Int(rest)
    }

    package var nanosecondsSince1970: Int128 { Int128(seconds) * 1_000_000_000 + Int128(nanoseconds) }

    package var date: Date { Date(timeIntervalSince1970: Double(seconds)) + Double(nanoseconds) / 1e9 }

    package static func < (left: Moment, right: Moment) -> Bool {
        (left.seconds, left.nanoseconds) < (right.seconds, right.nanoseconds)
    }
}
