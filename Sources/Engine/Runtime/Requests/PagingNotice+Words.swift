import Failures
import ModuleKit
import Text

extension PagingNotice: Problem {
    package var wording: Wording { Wording(message) }

    /// Whether the rows may be partial or wrong.
    package var isWarning: Bool { if case .droppedRepeats = self { false } else { true } }

    private var message: String {
        switch self {
        case .droppedRepeats(let count):
            "Dropped \(count.counted("row")) that an earlier page had."
        case .totalChanged(let first, let last):
            "the API's total went from \(first.grouped) to \(last.grouped) between pages, so rows may be missing"
        case .totalDiffers(let total, let fetched):
            "the API counts \(total.counted("row")), but its pages had \(fetched.grouped)"
        case .reachedCap(let fetched, let total):
            "the API gives no more than the first \(Self.extent(fetched, of: total)); narrow the query for the rest"
        case .samePageAgain(let parameter):
            "stopped, since the API sent the same page again"
                + (parameter.map { "; it may not page by `\($0)`" } ?? "") + ", and rows may be missing"
        case .cursorCameBack:
            "stopped, since the next page is one that was fetched already; rows may be missing"
        case .tooManyEmptyPages(let count, let fetched, let total):
            "stopped after \(count) empty pages in a row, though the API says that there is more"
                + (total.map { ": it counts \($0.grouped) rows, and gave \(fetched.grouped)" } ?? "")
        case .moreOutOfReach(let fetched, let total):
            "the API has more than the \(Self.extent(fetched, of: total)) that came, and apish cannot tell how to ask for it; "
                + "a manifest says that in `paging`, and a GraphQL query with pageInfo and $after"
        case .looksLikeOnePage(let rows):
            "the answer has exactly \(rows.grouped) rows and no sign of paging, so it may be only the first page; "
                + "a manifest's `paging` can say how to get the others"
        case .unknownSign(let name):
            "the answer has `\(name.singleLine.prefix(40))`, so it may be only the first page; "
                + "a manifest's `paging` can say how to get the others"
        case .endUnconfirmed(let fetched, let reason):
            "these \(fetched.counted("row")) may not be all, since asking for one more page failed: \(reason)"
        }
    }

    private static func extent(_ fetched: Int, of total: Int?) -> String {
        total.map { "\(fetched.grouped) of \($0.grouped) rows" } ?? fetched.counted("row")
    }
}
