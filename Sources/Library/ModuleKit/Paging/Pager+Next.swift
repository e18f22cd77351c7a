import Endpoints
import Essentials
import JSON

/// The rules that lead from one page to the next.
extension Pager {
    /// A page, with what it says and how it was asked for.
    struct Answer {
        let page: Page<any Model>
        let signs: PageSigns
        let request: Request
        /// The items in the request's address.
        let sent: Query
        let cursor: PageCursor

        var rowCount: Int { page.rows.count }
    }

    /// The cursors of the pages after ``next``, where a total tells that they exist.
    package func upcoming(atMost limit: Int) -> [PageCursor] {
        guard let next, next.link == nil, expectation == .more, let total, longestPage > 0, limit > 0,
            let name = style?.parameter, style?.isNumbered == true,
            let number = (next.arguments[name] ?? next.query[name]).flatMap({ Int($0) })
        else { return [] }
        let cap = paging?.cap ?? .max
        return (1...limit).prefix { ahead in
            let start = position + ahead * longestPage
            return start < total && start <= paging?.mostSkipped ?? .max && min(start + longestPage, total) <= cap
        }
        .map { cursor(next, setting: name, to: String(number + $0 * (style?.isPageNumber == true ? 1 : longestPage))) }
    }

    /// Moves the position past a page, and takes in its total.
    mutating func movePast(_ answer: Answer) -> [PagingNotice] {
        if isAtFirstPage {
            style = style ?? foundStyle(in: answer)
            pageSize =
                pageSize ?? answer.signs.pageSize.map { min($0, Self.largestPageSize) } ?? typedSize(in: answer.sent)
            position = rowsSkipped(before: answer)
            isPositionGuessed = position > 0 && style?.isOffset != true
        } else if answer.rowCount > 0, expectation == .end {
            // A short page was not the last, so the server's pages are smaller than was asked for.
            pageSize = longestPage
        }
        position += answer.rowCount
        longestPage = max(longestPage, answer.rowCount)
        emptyPages = answer.rowCount == 0 ? emptyPages + 1 : 0
        guard let stated = statedTotal(in: answer), answer.rowCount > 0 || total == nil else { return [] }
        let earlier = exchange(&total, with: stated)
        return earlier.flatMap { $0 == stated ? nil : [.totalChanged(from: $0, to: stated)] } ?? []
    }

    /// Sets ``next``, or returns why the list ends before all its rows have come.
    mutating func findNext(after answer: Answer) -> PagingNotice? {
        let saysMore = saysMore(answer)
        let reachable = saysMore == false ? nil : step(after: answer, saysMore: saysMore == true)
        if let capped = checkCap(hasNext: reachable != nil) { return capped }
        if let (cursor, expected) = reachable {
            (next, expectation) = (shortened(cursor), expected)
            return nil
        }
        // Numbered pages that run out before their total are reported at the end, as a total that differs.
        let ranOutEarly = style?.isNumbered == true && answer.rowCount == 0 && total != nil
        if saysMore == true, !ranOutEarly { return outOfReach }
        if let sign = answer.signs.unusableNext, answer.page.isUndescribed, answer.rowCount > 0, total == nil,
            answer.signs.hasMore == nil, !answer.signs.pointsOnward
        {
            return .unknownSign(sign)
        }
        guard answer.page.isUndescribed, style == nil, isAtFirstPage, !answer.signs.isCertain, total == nil else {
            return nil
        }
        if let sign = answer.signs.unknownSign { return .unknownSign(sign) }
        return answer.signs.isSilent && looksFull(answer) ? .looksLikeOnePage(rows: answer.rowCount) : nil
    }

    /// What the answer says on whether there is more; `nil` if it says nothing.
    private mutating func saysMore(_ answer: Answer) -> Bool? {
        let signs = answer.signs
        if let flag = answer.page.hasMore ?? signs.hasMore { return flag }
        // Some servers link to a next page for ever.
        if answer.rowCount == 0, !isAtFirstPage, position == total { return false }
        let pointsOnward =
            answer.page.next != nil || answer.page.nextCursor != nil || signs.link != nil || signs.nextPageNumber != nil
            || (signs.cursor != nil && (paging == nil || style?.isNumbered == false))
            || (signs.continuation != nil && paging == nil)
        if pointsOnward {
            hasUsedLinks = true
            return true
        }
        let goesByLinks = hasUsedLinks || signs.usesLinks || style?.isNumbered == false
        // Where pages have numbers, a total can still lead on when the links give out.
        if goesByLinks, style?.isNumbered != true || total == nil || isPositionGuessed {
            return signs.cursor != nil && style?.isNumbered == true ? nil : false
        }
        if let total { return position < total }
        guard let pageCount = signs.pageCount, case .page(let name, let first)? = style else { return nil }
        return number(name, in: answer, else: first) - first + 1 < pageCount
    }

    /// The way to the next page: a stated cursor, else a link, else the next number, else a guess.
    private mutating func step(after answer: Answer, saysMore: Bool) -> (PageCursor, Expectation)? {
        let signs = answer.signs
        if let stated = answer.page.nextCursor { return (stated, .more) }
        if case .cursor(let name)? = style, let value = answer.page.next ?? signs.cursor?.value {
            return (cursor(answer.cursor, setting: name, to: value), .more)
        }
        let numbered = numberedStep(after: answer, saysMore: saysMore)
        let link = answer.page.next.flatMap { style?.parameter == nil ? URL(string: $0) : nil } ?? signs.link
        if let link, !isSamePage(link, as: numbered?.0, after: answer.request) {
            var cursor = answer.cursor
            cursor.link = link
            return (cursor, .more)
        }
        return numbered
            ?? (saysMore && paging == nil ? guessedStep(after: answer) ?? guessedNumbering(after: answer) : nil)
    }

    /// The next page number or offset, and whether that page is expected to be past the end.
    private mutating func numberedStep(after answer: Answer, saysMore: Bool) -> (PageCursor, Expectation)? {
        let following: Int
        switch style {
        case .page(let name, let first)?:
            let number = number(name, in: answer, else: first)
            following = answer.signs.nextPageNumber.flatMap { $0 > number ? $0 : nil } ?? number + 1
        case .offset(let name, let first)?:
            following = number(name, in: answer, else: first) + (answer.rowCount > 0 ? answer.rowCount : longestPage)
        default:
            return nil
        }
        guard let name = style?.parameter, answer.rowCount > 0 || (saysMore && mayFollowEmptyPage(answer)) else {
            return nil
        }
        let knownSize = min(pageSize ?? 0, paging?.largestSize ?? paging?.usualSize ?? 0)
        let isShort = answer.rowCount < pageSize ?? longestPage
        let matchesCount = answer.signs.total == answer.rowCount && isAtFirstPage
        wasShortOfKnownSize = !saysMore && (answer.rowCount < knownSize || matchesCount)
        let expected: Expectation = !saysMore && (isShort || matchesCount) ? .end : .more
        return (cursor(answer.cursor, setting: name, to: String(following)), expected)
    }

    /// A total leads past an empty page only as far as the pages that it would fill.
    private func mayFollowEmptyPage(_ answer: Answer) -> Bool {
        guard answer.page.hasMore ?? answer.signs.hasMore != true, answer.signs.link == nil, let total else {
            return style?.isPageNumber == true || longestPage > 0
        }
        return longestPage > 0 && style?.isPageNumber == true && (pagesRead + 1) * longestPage < total
    }

    /// For an answer that gives a cursor, but not the name of the parameter that takes it.
    private mutating func guessedStep(after answer: Answer) -> (PageCursor, Expectation)? {
        if let continuation = answer.signs.continuation {
            var cursor = PageCursor()
            cursor.query = continuation
            return (cursor, .more)
        }
        let lastID = answer.page.rows.last?.json["id"].text
        let found =
            answer.signs.cursor ?? answer.signs.nextPageNumber.map { (String($0), ["page"]) }
            ?? lastID.flatMap { answer.signs.hasMore == true ? ($0, PagingConventions.lastRowParameters) : nil }
        guard let (value, names) = found else { return nil }
        let sent = answer.sent
        guard let name = names.first(where: { sent[$0] != nil || answer.cursor.query[$0] != nil }) ?? names.first else {
            return nil
        }
        if isAtFirstPage, sent[name] == nil, answer.signs.cursor != nil {
            otherGuesses = names.dropFirst().map { cursor(answer.cursor, setting: $0, to: value) }[...]
        }
        return (cursor(answer.cursor, setting: name, to: value), isAtFirstPage ? .guess : .more)
    }

    /// For an answer that gives only a total. `page` is the likeliest name, and a server that ignores it is found out.
    private mutating func guessedNumbering(after answer: Answer) -> (PageCursor, Expectation)? {
        guard style == nil, isAtFirstPage, wantsAll, total != nil, answer.rowCount > 0, answer.request.method == .get
        else { return nil }
        style = .page("page", first: 1)
        return (cursor(answer.cursor, setting: "page", to: "2"), .guess)
    }

    /// Whether a link asks for no more than the next number would. Numbers can be fetched several at once, and do not
    /// depend on a server's knowing its own address.
    private func isSamePage(_ link: URL, as numbered: PageCursor?, after request: Request) -> Bool {
        guard let name = style?.parameter, let value = numbered?.arguments[name] ?? numbered?.query[name] else {
            return false
        }
        let sent = request.url.queryItems
        let items = request.moved(to: link).url.queryItems
        return items[name] == value
            && items.items.allSatisfy { item in
                item.name == name || sent[item.name] != nil || item.name == paging?.sizeParameter
                    || PagingConventions.sizeParameters.contains(item.name) || item.value?.hasPrefix("$") == true
            }
    }

    /// Returns the notice for a list that has reached the most rows that its API gives.
    private func checkCap(hasNext: Bool) -> PagingNotice? {
        guard let paging, hasNext || position < total ?? 0 else { return nil }
        let cap = paging.cap ?? .max
        let passesCap = pageSize.map { $0 > cap - position } == true && total ?? .max > cap
        // At another size, a page's number would mean other rows, so such a page cannot be shortened.
        let isCapped =
            position > paging.mostSkipped ?? .max || position >= cap || (passesCap && style?.isPageNumber == true)
        return isCapped ? .reachedCap(fetched: position, total: total) : nil
    }

    /// Keeps a page that starts at an offset within the API's cap.
    private func shortened(_ cursor: PageCursor) -> PageCursor {
        guard case .offset? = style, let cap = paging?.cap, let name = paging?.sizeParameter, let pageSize,
            pageSize > cap - position, total ?? .max > cap
        else { return cursor }
        return self.cursor(cursor, setting: name, to: String(cap - position))
    }

    private func cursor(_ old: PageCursor, setting name: String, to value: String) -> PageCursor {
        var cursor = old
        cursor.link = nil
        if paging == nil { cursor.query[name] = value } else { cursor.arguments[name] = value }
        return cursor
    }

    /// The numbering that an answer shows, or else that the user's own query has.
    private func foundStyle(in answer: Answer) -> Paging.Style? {
        let signs = answer.signs
        guard signs.cursor == nil, !signs.isSilent || answer.page.total != nil else { return nil }
        if let style = signs.numbering?.style { return style }
        let sent = answer.sent
        if let name = PagingConventions.pageParameters.first(where: { sent[$0] != nil }) {
            return .page(name, first: sent[name] == "0" ? 0 : 1)
        }
        if let name = PagingConventions.offsetParameters.first(where: { sent[$0] != nil }) {
            return .offset(name, first: 0)
        }
        return signs.pageCount != nil && signs.link == nil ? .page("page", first: 1) : nil
    }

    /// The total that the answer gives, unless the figure may count only this page.
    private func statedTotal(in answer: Answer) -> Int? {
        if let declared = answer.page.total { return min(max(declared, answer.signs.totalInHeader ?? 0, 0), 1 << 53) }
        guard let stated = answer.signs.total else {
            guard isAtFirstPage, let count = answer.signs.count else { return nil }
            return count > answer.rowCount && count != pageSize ? count : nil
        }
        // Some servers count only the page, which shows once a page is full or is not the first.
        let mayCountOnlyThePage = stated == answer.rowCount && total == nil && style?.isNumbered == true
        return mayCountOnlyThePage && (!isAtFirstPage || looksFull(answer)) && !answer.signs.isCertain ? nil : stated
    }

    private func looksFull(_ answer: Answer) -> Bool {
        (pageSize == answer.rowCount && answer.rowCount > 0) || PagingConventions.usualSizes.contains(answer.rowCount)
    }

    private func typedSize(in sent: Query) -> Int? {
        guard paging == nil else { return nil }
        return PagingConventions.sizeParameters.lazy.compactMap { sent[$0].flatMap { Int($0) } }.first.map {
            min(max($0, 0), Self.largestPageSize)
        }
    }

    /// How many rows lie before a first request that names a later page or offset.
    private func rowsSkipped(before answer: Answer) -> Int {
        let size = min(pageSize ?? answer.rowCount, Self.largestPageSize)
        switch style {
        case .page(let name, let first)?: return max(number(name, in: answer, else: first) - first, 0) * size
        case .offset(let name, let first)?: return max(number(name, in: answer, else: first) - first, 0)
        case .link?, nil:
            let offset = PagingConventions.offsetParameters.map { number($0, in: answer, else: 0) }.max() ?? 0
            return max(max(number("page", in: answer, else: 1) - 1, 0) * size, offset)
        case .cursor?: return 0
        }
    }

    /// The number that a page was asked for by.
    private func number(_ name: String, in answer: Answer, else first: Int) -> Int {
        let cursor = answer.cursor
        let linked = cursor.link?.queryItems[name]
        let sent = linked ?? cursor.arguments[name] ?? cursor.query[name] ?? typed[name] ?? answer.sent[name]
        let echoed = paging == nil && style?.parameter == name ? answer.signs.numbering?.value : nil
        return min(max(sent.map { Int($0) ?? .max } ?? echoed ?? first, 0), Self.largestPageNumber)
    }
}

extension Paging.Style {
    var isPageNumber: Bool { if case .page = self { true } else { false } }

    var isOffset: Bool { if case .offset = self { true } else { false } }

    var isNumbered: Bool {
        switch self {
        case .page, .offset: true
        case .cursor, .link: false
        }
    }
}
