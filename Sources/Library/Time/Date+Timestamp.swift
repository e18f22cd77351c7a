import Essentials
import Text

extension Date {
    /// Reads a day and a time, with the year first or the month by name. A time with no offset is in `zone`.
    package init?(timestamp text: String, zone: Zone) {
        guard text.utf8.contains(UInt8(ascii: ":")), let moment = text.withBytes({ Moment($0, zone: zone) }) else {
            return nil
        }
        self = moment.date
    }

    /// Reads `now`, `-90m` or `+2h`.
    package init?(relative text: String, now: () -> Date) {
        let word = text.withASCIIDigits.lowercased()
        let seconds: [Character?: Double] = ["m": 60, "h": 3600]
        if word == "now" {
            self = now()
        } else if word.hasPrefix("-") || word.hasPrefix("+"), let unit = seconds[word.last],
            let count = Int32(word.dropLast())
        {
            self = now() + unit * Double(count)
        } else {
            return nil
        }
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
