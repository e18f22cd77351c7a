import CSQLite
import JSON
import ModuleKit
import Rows
import Text

/// `sum`, `avg` and `median`, worked out exactly and rounded once. SQLite's own `sum` rounds at each step, and takes any
/// text for 0.
final class QueryTotal {
    private static let kinds: [(name: String, statistic: Tally.Statistic)] = [
        ("sum", .sum), ("avg", .mean), ("mean", .mean), ("median", .median),
    ]

    private let kind: (name: String, statistic: Tally.Statistic)
    private var count: Int = 0
    private var sum: ExactSum = .init()
    private var values: ArraySlice<ExactNumber> = []

    private init(kind: (name: String, statistic: Tally.Statistic)) { self.kind = kind }

    static func register(in database: Database) throws {
        for (position, kind) in kinds.enumerated() {
            let code = sqlite3_create_window_function(
                database.handle, kind.name, 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                UnsafeMutableRawPointer(bitPattern: position),
                { context, _, values in
                    QueryTotal.of(context)?.takeUnretainedValue().take(
                        SQLValue(values?.pointee), isLeaving: false, in: context)
                },
                { context in QueryTotal.of(context)?.takeRetainedValue().result.give(to: context) },
                { context in QueryTotal.of(context)?.takeUnretainedValue().result.give(to: context) },
                { context, _, values in
                    QueryTotal.of(context)?.takeUnretainedValue().take(
                        SQLValue(values?.pointee), isLeaving: true, in: context)
                },
                nil)
            try database.check(code)
        }
    }

    /// The total of the group that SQLite is at, which is made at its first value and released with its result.
    private static func of(_ context: OpaquePointer?) -> Unmanaged<QueryTotal>? {
        let slot = sqlite3_aggregate_context(context, Int32(MemoryLayout<Unmanaged<QueryTotal>?>.size))
        guard let slot = slot?.assumingMemoryBound(to: Unmanaged<QueryTotal>?.self) else { return nil }
        if slot.pointee == nil {
            slot.pointee = .passRetained(QueryTotal(kind: kinds[Int(bitPattern: sqlite3_user_data(context))]))
        }
        return slot.pointee
    }

    /// Values leave a window in the order in which they came.
    private func take(_ value: SQLValue, isLeaving: Bool, in context: OpaquePointer?) {
        if case .integer(let number) = value, kind.statistic != .median, !isLeaving {
            count += 1
            return sum.add(number)
        }
        guard let text = value.text?.trimmed, !text.isEmpty else { return }
        guard let number = ExactNumber(text), ExactSum.takes(number) else {
            return giveResult(to: context) {
                throw InvalidArgument("\(kind.name) takes numbers, and `\(text.prefix(40))` is none")
            }
        }
        count += isLeaving ? -1 : 1
        guard kind.statistic == .median else { return sum.add(number, negated: isLeaving) }
        if isLeaving { values = values.dropFirst() } else { values.append(number) }
    }

    private var result: SQLValue {
        guard count > 0 else { return .null }
        let total =
            kind.statistic == .median
            ? Tally.median(of: Array(values)) : kind.statistic == .mean ? sum.divided(by: count) : sum.value
        return total.map { $0.integer.map(SQLValue.integer) ?? .real($0.approximation) } ?? .null
    }
}
