import Checker
import ModuleKit
import Registry
import Rows

/// What `next` needs to fetch a call's following page. It holds no key: `next` looks that up anew.
struct Bookmark: PageBookmark {
    /// What was asked, which is the same for every page.
    final class Question: Sendable {
        let module: Module?
        let command: Command
        let profile: String?
        let arguments: Arguments
        let options: RequestOptions

        init(_ call: PreparedCall) {
            module = call.route.module
            command = call.route.command
            profile = call.route.chosenProfile
            arguments = call.arguments
            options = call.options
        }
    }

    let question: Question
    var pager: Pager
    /// Rows that were fetched past a `--limit`.
    var spareRows: [Row] = []
    /// The rows that have been handed out.
    var rowCount: Int = 0

    init(startOf call: PreparedCall) {
        question = Question(call)
        pager = call.makePager()
    }

    var hasMore: Bool { pager.next != nil || !spareRows.isEmpty }

    /// What the API has beyond the rows that were handed out, if the user should hear of it.
    func shortfall(isMeant: Bool) -> Provenance.Shortfall? {
        let isUnfinished = pager.isLikelyUnfinished || !spareRows.isEmpty
        // With --all, the pager has said already why there are rows that it cannot reach.
        guard isUnfinished, hasMore || question.options.wantedRows == nil else {
            return pager.partOfList.map {
                Provenance.Shortfall(fetched: $0.fetched, total: $0.total, isOutOfReach: false, isMeant: isMeant)
            }
        }
        let total = pager.total ?? (pager.next == nil ? rowCount + spareRows.count : nil)
        return Provenance.Shortfall(
            fetched: rowCount, total: total.flatMap { $0 > rowCount ? $0 : nil }, isOutOfReach: !hasMore,
            isMeant: isMeant)
    }
}
