/// Thrown after a list's last page, if the rows that came may not be all. Those rows are good.
public struct IncompleteList: Error, Hashable, CustomStringConvertible {
    /// Why rows may be missing.
    public enum Reason: Hashable, Sendable {
        /// The API gives no more rows for one query. A narrower query reaches the rest.
        case reachedCap
        /// The pages had fewer rows than the API counts.
        case fewerThanTotal
        /// The API's count kept falling between pages, so that rows moved faster than they could be read.
        case totalChanged
        /// The API repeated itself, sent only empty pages, or did not say how to ask for the rest.
        case noWayOnward
        /// A page came with this ``Page/note``, as when a search ran out of time.
        case note(String)
    }

    /// Why rows may be missing.
    public let reason: Reason
    /// How many rows came.
    public let rowCount: Int
    /// How many rows the API counts, if it says.
    public let total: Int?

    /// Makes the error.
    public init(reason: Reason, rowCount: Int, total: Int? = nil) {
        self.reason = reason
        self.rowCount = rowCount
        self.total = total
    }

    /// The counts and the reason.
    public var description: String {
        let cause =
            switch reason {
            case .reachedCap: "the API gives no more for one query"
            case .fewerThanTotal: "the API counts more than its pages had"
            case .totalChanged: "the API's total changed between pages"
            case .noWayOnward: "the API's answers lead to no further page"
            case .note(let text): text
            }
        return "the list may be incomplete at row \(rowCount)\(total.map { " of \($0)" } ?? ""): \(cause)"
    }
}

extension IncompleteList.Reason {
    /// `nil` for a notice that leaves no row missing.
    init?(_ notice: PagingNotice) {
        switch notice {
        case .droppedRepeats: return nil
        case .shortOfTotal: self = .fewerThanTotal
        case .keepsShifting: self = .totalChanged
        case .reachedCap: self = .reachedCap
        default: self = .noWayOnward
        }
    }
}
