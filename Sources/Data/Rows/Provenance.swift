import JSON
import Text

/// Where rows came from, what of their list is missing, and how it goes on.
package struct Provenance: Sendable {
    /// What `next` can do.
    package enum Continuation: Sendable {
        case none
        case pages(any PageBookmark)
        /// The rows are no longer the API's, because of this verb.
        case reshaped(by: String)
        /// The rows are the API's own, but `fields` has named columns that a next page would lack.
        case renamed
    }

    /// The API has more rows than were fetched.
    package struct Shortfall: Equatable, Sendable {
        package let fetched: Int
        package let total: Int?
        /// Whether `--all` cannot fetch them either.
        package let isOutOfReach: Bool
        /// Whether the user asked for a part, by `--limit` or `--partial`.
        package var isMeant: Bool

        package init(fetched: Int, total: Int?, isOutOfReach: Bool, isMeant: Bool = false) {
            self.fetched = fetched
            self.total = total
            self.isOutOfReach = isOutOfReach
            self.isMeant = isMeant
        }

        /// `10 of 41 rows`, or `10 rows`.
        package var extent: String {
            total.map { "\(fetched.grouped) of \($0.counted("row"))" } ?? fetched.counted("row")
        }
    }

    /// The command or the file.
    package var origin: String?
    package var continuation: Continuation = .none
    package var shortfall: Shortfall?
    /// What is missing from the lists that `each --as` has put into the rows, by their names.
    package var innerShortfalls: [String: Shortfall] = [:]
    /// Whether it came as one record, not as a list.
    package var isRecord: Bool = false
    /// Whether the rows come as a server has them, perhaps without end, and so must be shown without waiting.
    package var isLive: Bool = false

    package init(origin: String? = nil) { self.origin = origin }

    /// The same for a verb that goes into these paths, so that a short list at one of them leaves its rows short.
    package func entering(_ paths: [JSONPath]) -> Provenance {
        var entered = self
        for path in paths { entered.add(innerShortfalls[path.firstKeyAndRest?.key ?? ""]) }
        return entered
    }

    /// A part that nobody asked for outweighs one that was meant.
    package mutating func add(_ other: Shortfall?) {
        if shortfall?.isMeant != false, let other { shortfall = other }
    }

    package var isReshaped: Bool { if case .reshaped = continuation { true } else { false } }
    package var isRenamed: Bool { if case .renamed = continuation { true } else { false } }
    package var hasMorePages: Bool { if case .pages = continuation { true } else { false } }
}

/// Where a request's pages go on. Rows only carry it; the runtime knows what is in it.
package protocol PageBookmark: Sendable {}
