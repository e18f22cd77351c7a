import Failures
import ModuleKit
import Text

extension PagingNotice: Problem {
    package var wording: Wording {
        switch self {
        case .droppedRepeats, .endUnconfirmed: Wording(message)
        case .samePageAgain, .looksLikeOnePage, .unknownSign: Wording(message, advice: Self.pagingAdvice)
        case .reachedCap: Wording(message, advice: "Narrow the query, or accept the rows that came with --partial.")
        case .moreOutOfReach: Wording(message, advice: Self.pagingAdvice + " --partial accepts the rows that came.")
        case .shortOfTotal, .tooManyEmptyPages, .keepsShifting:
            Wording(message, advice: "Try again, or accept the rows that came with --partial.")
        }
    }

    private static let pagingAdvice: String =
        "--paging page:NAME, offset:NAME or cursor:NAME=PATH says how to ask for the next page."

    package var status: ExitStatus { .noAnswer }

    private var message: String {
        switch self {
        case .droppedRepeats(let count):
            "Dropped \(count.counted("row")) that an earlier page had."
        case .keepsShifting(let fetched):
            "the list shrinks faster than it can be read; \(fetched.counted("row")) came"
        case .shortOfTotal(let fetched, let total):
            "the API counts \(total.counted("row")), but its pages had \(fetched.grouped)"
        case .reachedCap(let fetched, let total):
            "the API gives no more than the first \(Self.extent(fetched, of: total))"
        case .samePageAgain(let parameter):
            "stopped, since the API sent the same page again"
                + (parameter.map { "; it may not page by `\($0)`" } ?? "") + ", and rows may be missing"

        case .tooManyEmptyPages(let count, let fetched, let total):
            "stopped after \(count) empty pages in a row, though the API says that there is more"
                + (total.map { ": it counts \($0.grouped) rows, and gave \(fetched.grouped)" } ?? "")
        case .moreOutOfReach(let fetched, let total):
            "the API has more than the \(Self.extent(fetched, of: total)) that came, and no request that apish tried brings it"
        case .looksLikeOnePage(let rows):
            "the answer has exactly \(rows.grouped) rows and no sign of paging, so it may be only the first page"
        case .unknownSign(let name):
            "the answer has `\(name.singleLine.prefix(40))`, so it may be only the first page"
        case .endUnconfirmed(let fetched, let reason):
            "these \(fetched.counted("row")) may not be all, since asking for one more page failed: \(reason)"
        }
    }

    private static func extent(_ fetched: Int, of total: Int?) -> String {
        total.map { "\(fetched.grouped) of \($0.grouped) rows" } ?? fetched.counted("row")
    }
}
