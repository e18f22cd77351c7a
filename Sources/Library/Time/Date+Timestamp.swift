import Essentials
import Text

extension Date {
    /// Reads a day and a time, with the year first or the month by name. A time with no offset is in `zone`.
    ///
    /// Foundation's parsers each take one spelling, and APIs mix them: `2024-04-03T10:02:24Z`, `2024/4/3 10:02`,
    /// `Wed, 03 Apr 2024 10:02:24 GMT`, `Wed Apr 03 10:02:24 +0000 2024`, `April 3, 2024 at 10:02 AM`.
    package init?(timestamp text: String, zone: Zone) {
        guard text.utf8.count <= 80, text.utf8.contains(UInt8(ascii: ":")),
            let stamp = Timestamp(yearFirst: text) ?? Timestamp(withMonthName: text)
        else { return nil }
        let stated = stamp.offset.map { Zone.fixed(secondsEast: $0) }
        self = stamp.day.moment(second: stamp.second, in: stated ?? zone) + stamp.fraction
    }

    /// `2024-04-03 10:02:24`, as the zone's clocks show it.
    package func clockTime(in zone: Zone) -> String {
        let shown = self + TimeInterval(zone.offset(at: self))
        return shown.formatted(.iso8601).dropLast().replacing("T", with: " ").description
    }

    /// ISO 8601 with milliseconds and the zone's offset: `2024-04-03T10:02:24.500+09:00`.
    package func timestamp(in zone: Zone) -> String {
        let offset = zone.offset(at: self)
        let shown = (self + TimeInterval(offset)).formatted(Date.ISO8601FormatStyle(includingFractionalSeconds: true))
        let minutes = abs(offset) / 60
        let sign = offset < 0 ? "-" : "+"
        return "\(shown.dropLast())\(sign)\((minutes / 60).zeroPadded(to: 2)):\((minutes % 60).zeroPadded(to: 2))"
    }
}
