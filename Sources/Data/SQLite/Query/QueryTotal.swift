import CSQLite
import Failures
import Values

/// A total in SQL, worked out by the verbs' ``Tally``. SQLite's own `sum` rounds at each step, and takes any text for 0.
final class QueryTotal {
    private enum Kind: String, CaseIterable {
        case sum, total, avg, mean, median, percentile, stddev

        var needs: [Tally.Statistic] {
            switch self {
            case .sum, .total, .avg, .mean: [.sum]
            case .median, .percentile: [.median]
            case .stddev: [.median, .sum]
            }
        }
    }

    /// What SQLite hands to every call of one function.
    private final class Definition {
        let kind: Kind
        let values: QueryValues

        init(kind: Kind, values: QueryValues) {
            self.kind = kind
            self.values = values
        }
    }

    private let definition: Definition
    private var tally: Tally
    private var percent: Double = 0

    private init(_ definition: Definition) {
        self.definition = definition
        tally = Tally(definition.kind.needs)
    }

    static func register(in database: Database, values: QueryValues) throws {
        for kind in Kind.allCases {
            let code = sqlite3_create_window_function(
                database.handle, kind.rawValue, kind == .percentile ? 2 : 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                Unmanaged.passRetained(Definition(kind: kind, values: values)).toOpaque(),
                { context, _, arguments in
                    QueryTotal.of(context)?.takeUnretainedValue().take(arguments, isLeaving: false, in: context)
                },
                { context in QueryTotal.of(context)?.takeRetainedValue().giveResult(to: context) },
                { context in QueryTotal.of(context)?.takeUnretainedValue().giveResult(to: context) },
                { context, _, arguments in
                    QueryTotal.of(context)?.takeUnretainedValue().take(arguments, isLeaving: true, in: context)
                },
                { $0.map { Unmanaged<Definition>.fromOpaque($0) }?.release() })
            try database.check(code)
        }
    }

    /// The total of the group that SQLite is at, which is made at its first value and released with its result.
    private static func of(_ context: OpaquePointer?) -> Unmanaged<QueryTotal>? {
        let slot = sqlite3_aggregate_context(context, Int32(MemoryLayout<Unmanaged<QueryTotal>?>.size))
        guard let slot = slot?.assumingMemoryBound(to: Unmanaged<QueryTotal>?.self) else { return nil }
        if slot.pointee == nil {
            slot.pointee = .passRetained(
                QueryTotal(Unmanaged<Definition>.fromOpaque(sqlite3_user_data(context)).takeUnretainedValue()))
        }
        return slot.pointee
    }

    /// Values leave a window in the order in which they came.
    private func take(_ arguments: UnsafeMutablePointer<OpaquePointer?>?, isLeaving: Bool, in context: OpaquePointer?) {
        let values = definition.values
        values.reportingFailure(to: context) {
            if definition.kind == .percentile {
                percent = try values.number(of: values.argument(arguments?[1]))?.number.approximation ?? -1
                guard (0...100).contains(percent) else { throw Failure(SQLProblem.badPercentile) }
            }
            guard let figure = try values.number(of: values.argument(arguments?[0])) else { return }
            try isLeaving ? tally.removeOldest(figure) : tally.add(figure)
        }
    }

    private func giveResult(to context: OpaquePointer?) {
        definition.values.reportingFailure(to: context) {
            try (result.map(SQLValue.init(exactly:)) ?? .null).give(to: context)
        }
    }

    private var result: Number? {
        switch definition.kind {
        case .sum: tally.count == 0 ? nil : tally.number(.sum)
        case .total: tally.number(.sum)
        case .avg, .mean: tally.number(.mean)
        case .median: tally.number(.median)
        case .percentile: tally.percentile(percent).flatMap { Number($0) }?.rounded(toDigits: 15)
        case .stddev: tally.deviation.flatMap { Number($0) }?.rounded(toDigits: 15)
        }
    }
}
