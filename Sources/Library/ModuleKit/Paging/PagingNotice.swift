/// Something that paging met, and that the user should know.
package enum PagingNotice: Equatable, Sendable {
    package enum Weight: Sendable {
        /// The rows are whole.
        case remark
        /// The server gave no evidence either way.
        case doubt
        /// The API has rows that did not come.
        case gap
    }

    case droppedRepeats(Int)

    case samePageAgain(parameter: String?)
    /// The answer says nothing of paging, but has as many rows as a page often does.
    case looksLikeOnePage(rows: Int)
    /// The answer has a field of this name, which sounds like the way to a next page.
    case unknownSign(String)
    /// The request that should have shown the list's end failed.
    case endUnconfirmed(fetched: Int, reason: String)

    case shortOfTotal(fetched: Int, total: Int)
    case reachedCap(fetched: Int, total: Int?)
    /// The answer says that there is more, but no request brings it.
    case moreOutOfReach(fetched: Int, total: Int?)
    case tooManyEmptyPages(Int, fetched: Int, total: Int?)
    /// The total fell again and again, with no new row in between.
    case keepsShifting(fetched: Int)

    package var weight: Weight {
        switch self {
        case .droppedRepeats: .remark
        case .samePageAgain, .looksLikeOnePage, .unknownSign, .endUnconfirmed: .doubt
        case .shortOfTotal, .reachedCap, .moreOutOfReach, .tooManyEmptyPages, .keepsShifting: .gap
        }
    }
}
