import Endpoints
import Essentials
import JSON

/// Reads a list page by page: it decides, from each answer, whether there is more and how to ask for it.
///
/// What an answer says outranks what was declared. A pager moves on only when a page has come, so a page that failed
/// can be asked for again.
package struct Pager: Sendable {
    /// The headers by which an answer may say that it is a page.
    package static let headerNames: [String] = ["Link", "Content-Range"] + PagingConventions.headers.map(\.name)
    static let emptyPageLimit: Int = 20
    static let stepBackLimit: Int = 5
    /// Sizes and numbers from a server or a user are cut to these, so that no sum with them can overflow.
    static let largestPageSize: Int = 1 << 20
    static let largestPageNumber: Int = 1 << 42

    package var state: PagingState = .init()
    /// Whether the API has rows that no further request can fetch.
    package internal(set) var hasRowsOutOfReach: Bool = false
    /// For an answer that was left as one record, though it holds only one page of a list.
    package internal(set) var partOfList: (fetched: Int, total: Int?)?

    let paging: Paging?
    let stated: StatedPaging?
    /// Whether `--all` or `--limit` asked for more than one page.
    let wantsAll: Bool
    /// The declared page number or offset that the user typed, which may not be in the address.
    private(set) var typedStart: Int?
    let history: PageHistory = .init()
    /// A lone first page, which goes into the history only if `next` goes on from it.
    var loneRows: [any Model] = []

    /// - Parameter typed: The values that the first request has.
    package init(_ declared: Paging?, or stated: StatedPaging? = nil, typed: Query, wantsAll: Bool) {
        paging = stated == nil ? declared : nil
        self.stated = stated
        self.wantsAll = wantsAll
        let usesAlternative = paging?.alternative?.parameter.flatMap { typed[$0] } != nil
        state.way = (usesAlternative ? paging?.alternative : paging?.style).map { PagingState.Way(style: $0) }
        let first = wantsAll ? firstCursor(beside: typed) : PageCursor()
        state.next = first
        let size = paging?.sizeParameter.flatMap { first.arguments[$0] ?? typed[$0] }
        progress.pageSize = size.flatMap { Int($0) }.map { min(max($0, 0), Self.largestPageSize) } ?? paging?.usualSize
        guard let start = style?.parameter.flatMap({ typed[$0] }) else { return }
        if style?.isNumbered == true {
            typedStart = min(max(Int(start) ?? .max, 0), Self.largestPageNumber)
        } else {
            progress.isPositionGuessed = true
        }
    }

    package var next: PageCursor? { state.next }
    package var total: Int? { progress.total }
    package var isAtFirstPage: Bool { progress.isAtFirstPage }
    /// Whether rows have moved between pages, so that answers from before are no longer of use.
    package var hasShifted: Bool { progress.hasShifted }

    /// The names of the parameters that page, which are no secrets whatever they are called.
    package var parameterNames: [String] {
        [style?.parameter].compactMap(\.self) + (next?.found.keys.map(\.self) ?? [])
    }

    /// Whether the user should be told that the rows so far may not be all.
    package var isLikelyUnfinished: Bool { hasRowsOutOfReach || (next != nil && !progress.wasShortOfKnownSize) }

    /// The rows that are still to come, if the API says.
    package var remaining: Int? { total.map { max(min($0, paging?.cap ?? .max) - progress.position, 0) } }

    var style: Paging.Style? { state.way?.style }

    var progress: PagingProgress {
        get { state.progress }
        set { state.progress = newValue }
    }

    /// The cursors of the pages after ``next``, where a total tells that they exist.
    package func upcoming(atMost limit: Int) -> [PageCursor] {
        let size = progress.longestPage
        guard let next, next.link == nil, state.expectation == .more, !hasShifted, let total, size > 0, limit > 0,
            let style, style.isNumbered, let name = style.parameter,
            let number = (next.arguments[name] ?? next.found[name]).flatMap({ Int($0) })
        else { return [] }
        return (1...limit).prefix { ahead in
            let start = progress.position + ahead * size
            return start < total && start <= paging?.mostSkipped ?? .max
                && min(start + size, total) <= paging?.cap ?? .max
        }
        .map { cursor(next, setting: name, to: number + $0 * (style.isPageNumber ? 1 : size)) }
    }

    func cursor(_ old: PageCursor, setting name: String, to number: Int) -> PageCursor {
        var cursor = old
        cursor.link = nil
        if paging == nil {
            cursor.found[name] = String(number)
            cursor.literals.insert(name)
        } else {
            cursor.arguments[name] = String(number)
        }
        return cursor
    }

    /// The start of `--all`: the largest page, and its number, since some servers send everything when none is named.
    private func firstCursor(beside typed: Query) -> PageCursor {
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
}

extension Paging.Style {
    var isPageNumber: Bool { if case .page = self { true } else { false } }

    var isNumbered: Bool {
        switch self {
        case .page, .offset: true
        case .cursor, .link: false
        }
    }

    /// The number of the first page or row.
    var first: Int {
        switch self {
        case .page(_, let first), .offset(_, let first): first
        case .cursor, .link: 0
        }
    }
}
