import Runtime
import Text

extension ProgressReport {
    private static let barWidth: Int = 20

    /// `30 of 137 rows`, or for bytes a bar and megabytes.
    package var text: String {
        guard unit == .bytes else { return "\(done.grouped)\(goal.map { " of \($0.grouped)" } ?? "") \(unit.rawValue)" }
        func megabytes(_ bytes: Int) -> String {
            let (whole, rest) = bytes.quotientAndRemainder(dividingBy: 1 << 20)
            let tenths = rest * 10 / (1 << 20)
            return "\(whole.grouped).\(tenths)"
        }
        guard let goal, goal > 0 else { return megabytes(done) + " MB" }
        let filled = Int(min(Double(done) / Double(goal), 1) * Double(Self.barWidth))
        let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: Self.barWidth - filled)
        return "\(bar) \(megabytes(done)) of \(megabytes(goal)) MB"
    }
}
