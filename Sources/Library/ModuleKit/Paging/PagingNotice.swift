/// Something that paging met, and that the user should know.
package enum PagingNotice: Equatable, Sendable {
    /// Rows that an earlier page had were dropped. This is the only notice after which the rows are still whole.
    case droppedRepeats(Int)
    case totalChanged(from: Int, to: Int)
    case totalDiffers(total: Int, fetched: Int)
    case reachedCap(fetched: Int, total: Int?)
    case samePageAgain(parameter: String?)
    case cursorCameBack
    case tooManyEmptyPages(Int, fetched: Int, total: Int?)
    /// The answer says that there is more, but not how to ask for it.
    case moreOutOfReach(fetched: Int, total: Int?)
    /// The answer says nothing of paging, but has as many rows as a page often does.
    case looksLikeOnePage(rows: Int)
    /// The answer has a field of this name, which sounds like the way to a next page.
    case unknownSign(String)
    /// The request that should have shown the list's end failed.
    case endUnconfirmed(fetched: Int, reason: String)
}
