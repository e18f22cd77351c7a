import Foundation

extension Int {
    /// The number with commas between its thousands. A formatter would load the locale, which takes milliseconds.
    var grouped: String {
        self < 1000 ? String(self) : (self / 1000).grouped + "," + String(String(self % 1000 + 1000).dropFirst())
    }

    /// `1 row`, `2 rows`.
    func counted(_ noun: String) -> String { "\(grouped) \(noun)\(self == 1 ? "" : "s")" }
}

extension TimeInterval {
    /// `40 s`, `12 min` or `3 h`, rounded up.
    var spokenDuration: String {
        let (unit, name): (Double, String) = self < 120 ? (1, "s") : self < 7200 ? (60, "min") : (3600, "h")
        return "\(Int(Swift.min(Swift.max(self / unit, 1), 1e9).rounded(.up))) \(name)"
    }
}
