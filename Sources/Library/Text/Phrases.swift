extension Int {
    /// The number with commas between its thousands. A formatter would load the locale, which takes milliseconds.
    package var grouped: String {
        self < 1000 ? String(self) : (self / 1000).grouped + "," + (self % 1000).zeroPadded(to: 3)
    }

    /// `1 row`, `2 rows`.
    package func counted(_ noun: String) -> String { grouped + " " + noun + (self == 1 ? "" : "s") }

    /// `007`.
    package func zeroPadded(to length: Int) -> String {
        let digits = String(self)
        return String(repeating: "0", count: Swift.max(length - digits.utf8.count, 0)) + digits
    }
}

extension Double {
    /// These seconds as `40 s`, `12 min` or `3 h`, rounded up.
    package var spokenDuration: String {
        let (unit, name): (Double, String) = self < 120 ? (1, "s") : self < 7200 ? (60, "min") : (3600, "h")
        return "\(Int(Swift.min(Swift.max(self / unit, 1), 1e9).rounded(.up))) \(name)"
    }

    /// The shortest spelling that reads back as this number, with no `.0` on a whole one.
    package var plain: String { description.hasSuffix(".0") ? String(description.dropLast(2)) : description }
}
