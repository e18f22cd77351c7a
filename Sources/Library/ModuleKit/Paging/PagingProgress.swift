/// The counts of a list that is being read.
struct PagingProgress: Hashable, Codable, Sendable {
    var pagesRead: Int = 0
    /// The rows before the next page, with those that the user skipped.
    var position: Int = 0
    /// The rows that the user skipped, and those that were handed out.
    var fetched: Int = 0
    /// Whether the number of skipped rows is unknown, or rests on a size of page that the server may not have used.
    var isPositionGuessed: Bool = false
    /// The latest total that the API gave.
    var total: Int?
    var lowestTotal: Int?
    var pageSize: Int?
    /// The rows of the longest page so far, which may be fewer than were asked for.
    var longestPage: Int = 0
    /// Whether the last page was shorter than one that the API is known to fill.
    var wasShortOfKnownSize: Bool = false
    /// How many empty pages have come one after another, up to the latest.
    var emptyPages: Int = 0
    /// Rows that were left out because an earlier page had them.
    var droppedRows: Int = 0
    /// Whether the total has changed, so that rows have moved between pages.
    var hasShifted: Bool = false
    /// How often the reading has stepped back since a page last had a new row.
    var stepsBack: Int = 0

    var isAtFirstPage: Bool { pagesRead == 0 }

    /// Whether as many rows have come as the API counts.
    var hasReachedTotal: Bool { lowestTotal.map { fetched >= $0 } == true }

    mutating func take(total stated: Int?) {
        guard let stated else { return }
        total = stated
        lowestTotal = min(lowestTotal ?? stated, stated)
    }

    mutating func movePast(rows: Int, new: Int) {
        position += rows
        fetched += new
        droppedRows += rows - new
        longestPage = max(longestPage, rows)
        emptyPages = rows == 0 ? emptyPages + 1 : 0
        if new > 0 { stepsBack = 0 }
    }
}
