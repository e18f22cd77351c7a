import Essentials
import JSON
import ModuleKit
import Rows
import Text
import Time
import Values

/// Finds the value that the next run of `sync` asks from.
///
/// A row can change after its page was read, so a time counts only if it is before the run's start. Whatever changed
/// since is then later than the mark, also where the API leaves out what equals it.
struct ChangeMark {
    /// In seconds since 1970; `nil` for no bound.
    let before: Double?
    let zone: Zone

    func largest(of earlier: String?, and page: Batch, at path: JSONPath) -> String? {
        page.rows.lazy.compactMap { $0.json[path: path].text }.filter(isEarlyEnough).reduce(earlier, larger)
    }

    private func isEarlyEnough(_ text: String) -> Bool {
        guard let before, let time = seconds(of: text) else { return true }
        return time < before.rounded(.down)
    }

    func larger(_ first: String?, _ second: String?) -> String? {
        guard let first, let second else { return first ?? second }
        if let one = number(first), let other = number(second) { return one < other ? second : first }
        if let one = seconds(of: first), let other = seconds(of: second) { return one < other ? second : first }
        return max(first, second)
    }

    private func number(_ text: String) -> Number? { text.withBytes(Number.init(plain:)) }

    /// A number is a time only if it has the size of one in seconds, milliseconds or microseconds.
    private func seconds(of text: String) -> Double? {
        guard let figure = number(text)?.approximation else {
            // A day counts by its end.
            return (Date(timestamp: text, zone: zone) ?? Day(spelt: text)?.adding(days: 1)?.start(in: zone))?
                .timeIntervalSince1970
        }
        return [1, 1e3, 1e6].map { figure / $0 }.first { (1e9..<1e10).contains($0) }
    }
}
