import Endpoints
import JSON

/// Decides, from each answer, whether a list has more and how to ask for it.
///
/// What an answer says outranks what was declared. A pager moves on only when a page has come, so a page that failed
/// can be asked for again.
package struct Pager: Sendable {
    /// Why the next page is asked for, which decides what its failure means.
    package enum Expectation: Sendable {
        /// The answer said that there is more, or its page was full.
        case more
        /// The last page was short, and nothing said that it was the last.
        case end
        /// There is more, but the name of the parameter that fetches it is a guess.
        case guess
    }

    /// The headers by which an answer may say that it is a page.
    package static let headerNames: [String] = ["Link", "Content-Range"] + PagingConventions.headers.map(\.name)
    static let emptyPageLimit: Int = 20
    /// Sizes and numbers from a server or a user are cut to these, so that no sum with them can overflow.
    static let largestPageSize: Int = 1 << 20
    static let largestPageNumber: Int = 1 << 42

    /// `nil` once the list has ended.
    package internal(set) var next: PageCursor?
    package internal(set) var expectation: Expectation = .more
    package internal(set) var total: Int?
    /// Whether the API has rows that no further request can fetch.
    package internal(set) var hasRowsOutOfReach: Bool = false
    /// Whether the last page was shorter than one that the API is known to fill.
    package internal(set) var wasShortOfKnownSize: Bool = false

    /// For an answer that was left as one record, though it holds only one page of a list.
    package private(set) var partOfList: (fetched: Int, total: Int?)?

    let paging: Paging?
    /// The values that the first request has.
    let typed: Query
    /// Whether `--all` or `--limit` asked for more than one page.
    let wantsAll: Bool
    /// As declared, or as found in the first answer.
    var style: Paging.Style?
    /// The rows before the next page, with those that the user skipped.
    var position: Int = 0
    /// Whether the user skipped pages, of a size that the server may not have used.
    var isPositionGuessed: Bool = false
    var pageSize: Int?
    /// The rows of the longest page so far, which may be fewer than were asked for.
    var longestPage: Int = 0
    var pagesRead: Int = 0
    /// Rows that were left out because an earlier page had them.
    var droppedRows: Int = 0
    /// How many empty pages have come one after another, up to the latest.
    var emptyPages: Int = 0
    /// Whether any page has pointed to its next, after which a page that does not is the last.
    var hasUsedLinks: Bool = false
    /// The first page's cursor under other names, to try in turn while the server sends that page again.
    var otherGuesses: ArraySlice<PageCursor> = []
    /// Whether the last page had a place for a link onward, and so said for certain where the list ends.
    private var endsByLinks: Bool = false
    /// Where the rows were found in an undescribed answer.
    var rowsPath: JSONPath?
    /// The fingerprints of the previous page's rows, to notice a server that sends it again.
    private var lastFingerprints: [Int] = []
    /// A lone first page, whose fingerprints are taken only if `next` goes on from it.
    private var loneRows: [any Model] = []
    private let history: PageHistory = .init()

    package init(_ paging: Paging?, typed: Query, wantsAll: Bool) {
        self.paging = paging
        self.typed = typed
        self.wantsAll = wantsAll
        let usesAlternative = paging?.alternative?.parameter.flatMap { typed[$0] } != nil
        style = usesAlternative ? paging?.alternative : paging?.style
        let first = wantsAll ? firstCursor() : PageCursor()
        next = first
        let size = paging?.sizeParameter.flatMap { first.arguments[$0] ?? typed[$0] }
        pageSize = size.flatMap { Int($0) }.map { min(max($0, 0), Self.largestPageSize) } ?? paging?.usualSize
    }

    /// The name of the parameter that pages, which is no secret whatever it is called.
    package var parameterNames: [String] {
        [style?.parameter].compactMap(\.self) + (next?.query.keys.map(\.self) ?? [])
    }

    /// Whether the user should be told that the rows so far may not be all.
    package var isLikelyUnfinished: Bool { hasRowsOutOfReach || (next != nil && !wasShortOfKnownSize) }

    /// The rows that are still to come, if the API says.
    package var remaining: Int? { total.map { max(min($0, paging?.cap ?? .max) - position, 0) } }

    package var isAtFirstPage: Bool { pagesRead == 0 }

    /// The start of `--all`: the largest page, and its number, since some servers send everything when none is named.
    private func firstCursor() -> PageCursor {
        var cursor = PageCursor()
        let startsLater: Bool
        switch style {
        case .page(let name, let first), .offset(let name, let first):
            if typed[name] == nil { cursor.arguments[name] = String(first) }
            startsLater = typed[name] != nil && style?.isPageNumber == true
        case .link: startsLater = typed["page"] != nil
        case .cursor, nil: startsLater = false
        }
        // A page's number means other rows at another size.
        if let name = paging?.sizeParameter, let largest = paging?.largestSize, typed[name] == nil, !startsLater {
            cursor.arguments[name] = String(largest)
        }
        return cursor
    }

    /// What a later page of an undescribed list says in the place of its rows, if it is an error under a status of success.
    package func error(in page: Page<any Model>) -> String? {
        guard !isAtFirstPage, page.isUndescribed, page.isRecord || page.rows.isEmpty,
            let body = page.isRecord ? page.rows.first?.json : page.envelope
        else { return nil }
        guard page.isRecord else { return body.statedError }
        let rows = rowsPath.flatMap { try? body.rows(at: $0) }
        guard rows?.isEmpty != false else { return nil }
        // Some APIs leave the list out of an empty page, but none puts a record in the place of a bare list.
        let isNoPage =
            rows == nil && !body.isEmpty && PageSigns(Response(), holders: [body]).hasMore != false
            && (rowsPath == nil || ["text", "message", "msg", "detail"].contains { !body[$0].isEmpty })
        return body.statedError ?? (isNoPage ? body.errorMessage ?? body.description : nil)
    }

    /// Takes in the answer to ``next``, and leaves in `page` only the rows that are new.
    package mutating func advance(past page: inout Page<any Model>, of response: Response, to request: Request)
        -> [PagingNotice]
    {
        guard let asked = exchange(&next, with: nil) else { return [] }
        defer { pagesRead += 1 }
        let signs = PageSigns(response, holders: findRows(of: &page, in: response))
        guard !page.isRecord else {
            partOfList = wantsAll ? nil : Self.partOfList(in: page, of: response)
            return wantsAll ? Self.notices(forRecordOf: page, in: response, with: signs) : []
        }
        endsByLinks = signs.usesLinks

        let mayBeRepeated = wantsAll || !isAtFirstPage
        rememberLoneFirstPage()
        loneRows = mayBeRepeated ? [] : page.rows
        let fingerprints = mayBeRepeated ? page.rows.map(\.json.fingerprint) : []
        if !fingerprints.isEmpty, exchange(&lastFingerprints, with: fingerprints) == fingerprints {
            page.rows = []
            return noticesForRepeatedPage()
        }
        let answer = Answer(page: page, signs: signs, request: request, sent: request.url.queryItems, cursor: asked)
        var notices = movePast(answer)
        if mayBeRepeated {
            page.rows = history.removingRepeats(from: page.rows, fingerprints: fingerprints, page: pagesRead)
        }
        droppedRows += answer.page.rows.count - page.rows.count

        _ = history.insert(asked.link == nil ? identity(of: asked, in: request) : asked, page: pagesRead)
        if let stop = findNext(after: answer) ?? checkNext(with: request) {
            next = nil
            hasRowsOutOfReach = stop.leavesRows
            notices.append(stop)
        } else if next == nil {
            notices += noticesAtEnd()
        }
        // One page was all that was asked for, so it is no news that there are others.
        return wantsAll || !isAtFirstPage ? notices : []
    }

    private mutating func rememberLoneFirstPage() {
        guard !loneRows.isEmpty else { return }
        lastFingerprints = loneRows.map(\.json.fingerprint)
        _ = history.removingRepeats(from: loneRows, fingerprints: lastFingerprints, page: 0)
    }

    /// Ends the list, because the request after its last page was refused or a guess at the next one failed.
    package mutating func end(unconfirmedBecause reason: String?) -> [PagingNotice] {
        next = nil
        guard let reason else { return noticesAtEnd() }
        hasRowsOutOfReach = expectation == .guess
        return [expectation == .guess ? outOfReach : .endUnconfirmed(fetched: fetched, reason: reason)]
    }

    var fetched: Int { position - droppedRows }
    var outOfReach: PagingNotice { .moreOutOfReach(fetched: fetched, total: total) }

    /// Some servers answer every page past the end with the last one.
    private mutating func noticesForRepeatedPage() -> [PagingNotice] {
        if expectation == .guess, let guess = otherGuesses.popFirst() {
            next = guess
            return []
        }
        let wasWhole = expectation == .end || total.map { $0 <= position } == true
        hasRowsOutOfReach = !wasWhole
        guard !wasWhole else { return noticesAtEnd() }
        return [expectation == .guess && total != nil ? outOfReach : .samePageAgain(parameter: style?.parameter)]
    }

    private mutating func noticesAtEnd() -> [PagingNotice] {
        var notices: [PagingNotice] = droppedRows > 0 ? [.droppedRepeats(droppedRows)] : []
        guard let total, total != fetched, knowsItsPosition else { return notices }
        // After skipped pages of an unknown size, the difference may be only in the guess.
        if isPositionGuessed, position > total || endsByLinks { return notices }
        hasRowsOutOfReach = total > position
        notices.append(.totalDiffers(total: total, fetched: fetched))
        return notices
    }

    /// A list that starts at a typed cursor does not know how many rows came before.
    private var knowsItsPosition: Bool {
        if case .cursor(let name) = style { typed[name] == nil } else { true }
    }

    /// Returns why the next page must not be asked for, if it must not.
    private mutating func checkNext(with request: Request) -> PagingNotice? {
        guard var cursor = next else { return nil }
        guard emptyPages < Self.emptyPageLimit else {
            return .tooManyEmptyPages(emptyPages, fetched: fetched, total: total)
        }
        if let link = cursor.link, link.isWeb { cursor.link = request.moved(to: link).url }
        next = cursor
        return history.insert(cursor, page: pagesRead + 1) ? nil : .cursorCameBack
    }

    /// A link may lead back to the first page, which was not reached by one.
    private func identity(of cursor: PageCursor, in request: Request) -> PageCursor {
        var linked = PageCursor()
        linked.link = request.url
        return isAtFirstPage ? linked : cursor
    }
}

extension PagingNotice {
    /// Whether the API is known to have rows beyond those that were fetched.
    fileprivate var leavesRows: Bool {
        switch self {
        case .reachedCap, .moreOutOfReach: true
        default: false
        }
    }
}
