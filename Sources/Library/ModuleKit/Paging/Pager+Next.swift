import Endpoints
import Essentials
import JSON

/// The rules that lead from one page to the next.
extension Pager {
    /// Sets ``next``, or ends the list.
    mutating func findNext(after answer: PageAnswer, hadNewRows: Bool) -> [PagingNotice] {
        let saysMore = saysMore(answer)
        state.expectation = saysMore == true ? .more : isShort(answer) ? .end : .perhaps
        progress.wasShortOfKnownSize = saysMore == nil && isShortOfKnownSize(answer)
        let mayGoOn = saysMore != false && maySendAgain(answer, saysMore: saysMore == true)
        let known = mayGoOn ? knownStep(after: answer, saysMore: saysMore == true) : nil
        if isAtCap(hasNext: known != nil) { return end(.reachedCap(fetched: progress.fetched, total: total)) }
        if let known { return goOn(to: shortened(known), after: answer, hadNewRows: hadNewRows) }
        if mayGoOn, state.way == nil, answer.page.isUndescribed || stated != nil,
            answer.rowCount > 0 || answer.signs.cursor != nil
        {
            let guesser = PageGuesser(answer: answer, saysMore: saysMore == true)
            state.guesses = stated?.style.parameter.map(guesser.secondPage) ?? guesser.guesses
            (state.next, state.hint) = (state.guesses.first?.cursor, answer.signs.unknownSign)
            if next != nil { return [] }
        }
        return end(reasonToDoubt(answer, saysMore: saysMore))
    }

    private mutating func goOn(to cursor: PageCursor, after answer: PageAnswer, hadNewRows: Bool) -> [PagingNotice] {
        guard progress.emptyPages < Self.emptyPageLimit else {
            return end(.tooManyEmptyPages(progress.emptyPages, fetched: progress.fetched, total: total))
        }
        var cursor = cursor
        if let link = cursor.link, link.isWeb { cursor.link = answer.request.moved(to: link).url }
        // A server that keeps the place itself gives one cursor again and again.
        let isRereading = hasShifted && style?.isNumbered == true
        if !hadNewRows, !isRereading, history.has(cursor, before: progress.pagesRead + 1) {
            let isEnd = progress.hasReachedTotal || (answer.rowCount == 0 && answer.flag != true)
            return end(isEnd ? nil : outOfReach)
        }
        state.next = cursor
        return []
    }

    /// For an answer from which no request leads on.
    private func reasonToDoubt(_ answer: PageAnswer, saysMore: Bool?) -> PagingNotice? {
        if saysMore == true {
            // Pages that run out before their total are held against it at the end.
            return answer.flag == true || answer.signs.saysMore || answer.rowCount > 0 ? outOfReach : nil
        }
        guard saysMore == nil, answer.page.isUndescribed, state.way == nil, isAtFirstPage else { return nil }
        return answer.signs.unknownSign.map(PagingNotice.unknownSign)
            ?? (answer.looksFull ? .looksLikeOnePage(rows: answer.rowCount) : nil)
    }

    /// What the answer says on whether there is more; `nil` if it says nothing.
    private mutating func saysMore(_ answer: PageAnswer) -> Bool? {
        let signs = answer.signs
        if let flag = answer.flag { return flag }
        // Some servers link to a next page for ever.
        if answer.rowCount == 0, !isAtFirstPage, progress.hasReachedTotal { return false }
        let goesByNumbers = style?.isNumbered == true
        if answer.page.next != nil || answer.statedCursor != nil || signs.link != nil || signs.nextPageNumber != nil
            || (signs.cursor != nil && !goesByNumbers) || (signs.continuation != nil && paging == nil)
        {
            state.hasUsedLinks = true
            return true
        }
        // A cursor that is always there tells nothing.
        if case .cursor? = style, paging == nil, signs.possibleCursor != nil {
            return answer.rowCount == 0 || progress.hasReachedTotal ? false : nil
        }
        let goesByLinks = state.hasUsedLinks || signs.usesLinks || style?.isNumbered == false
        // Where pages have numbers, a total can still lead on when the links give out.
        if goesByLinks,
            !(goesByNumbers || (style == nil && signs.numbering != nil)) || total == nil || progress.isPositionGuessed
        {
            return signs.cursor != nil && goesByNumbers ? nil : false
        }
        if let total, paging?.hasRoughTotal != true { return progress.position < total }
        guard let pageCount = signs.pageCount else { return nil }
        if let style, style.isPageNumber { return number(of: answer, by: style) - style.first + 1 < pageCount }
        guard style == nil else { return nil }
        if case (.page(_, let first), let shown)? = signs.numbering { return shown - first + 1 < pageCount }
        return answer.sentNumber("page") ?? 1 < pageCount
    }

    private func isShort(_ answer: PageAnswer) -> Bool {
        if state.way == nil { return !answer.looksFull }
        return answer.rowCount < progress.pageSize ?? progress.longestPage
            || (isAtFirstPage && answer.signs.total == answer.rowCount)
    }

    private func isShortOfKnownSize(_ answer: PageAnswer) -> Bool {
        guard let paging else { return isShort(answer) }
        let knownSize = min(progress.pageSize ?? 0, paging.largestSize ?? paging.usualSize ?? 0)
        return answer.rowCount < knownSize || (isAtFirstPage && answer.signs.total == answer.rowCount)
    }

    /// A write is not sent once more only to see the end, nor on a guess unless its answer had rows and a sign of more.
    private func maySendAgain(_ answer: PageAnswer, saysMore: Bool) -> Bool {
        guard !answer.request.isRead else { return true }
        guard paging == nil, stated == nil else { return paging == nil || !progress.wasShortOfKnownSize }
        return answer.rowCount > 0 && (saysMore || answer.signs.possibleCursor != nil)
    }

    /// The way to the next page that needs no guess: a cursor whose parameter is known, else a link, else the next number.
    private func knownStep(after answer: PageAnswer, saysMore: Bool) -> PageCursor? {
        if let cursor = answer.statedCursor ?? cursorStep(after: answer) { return cursor }
        let numbered = numberedStep(after: answer, saysMore: saysMore)
        var cursor = answer.cursor
        if let link = answer.page.next.flatMap({ style?.parameter == nil ? URL(string: $0) : nil })
            ?? answer.signs.link,
            !isSamePage(link, as: numbered, after: answer.request)
        {
            cursor.link = link
            return cursor
        }
        guard paging == nil, let continuation = answer.signs.continuation else { return numbered }
        (cursor.link, cursor.found) = (nil, continuation)
        return cursor
    }

    private func cursorStep(after answer: PageAnswer) -> PageCursor? {
        guard let way = state.way, case .cursor(let name) = way.style else { return nil }
        let signs = answer.signs
        let shownOffset = signs.numbering.flatMap { $0.style.parameter == name ? JSON($0.value) : nil }
        let shown =
            signs.cursor?.value
            ?? (paging == nil ? signs.nextPageNumber.map(JSON.init) ?? shownOffset ?? signs.possibleCursor?.value : nil)
        guard let value = way.carrier == .idOfLastRow ? answer.idOfLastRow : answer.page.next.map({ JSON($0) }) ?? shown
        else { return nil }
        guard paging != nil || way.carrier == .header else { return answer.cursor(finding: name, value) }
        guard let text = value.scalar else { return nil }
        var cursor = answer.cursor
        cursor.link = nil
        if way.carrier == .header { cursor.headers[name] = text } else { cursor.arguments[name] = text }
        return cursor
    }

    private func numberedStep(after answer: PageAnswer, saysMore: Bool) -> PageCursor? {
        guard let style, style.isNumbered, let name = style.parameter,
            answer.rowCount > 0 || (saysMore && mayFollowEmptyPage(answer))
        else { return nil }
        let number = number(of: answer, by: style)
        let following =
            style.isPageNumber
            ? answer.signs.nextPageNumber.flatMap { $0 > number ? $0 : nil } ?? number + 1
            : number + (answer.rowCount > 0 ? answer.rowCount : progress.longestPage)
        return cursor(answer.cursor, setting: name, to: following)
    }

    /// A total leads past an empty page only as far as the pages that it would fill.
    private func mayFollowEmptyPage(_ answer: PageAnswer) -> Bool {
        let size = progress.longestPage
        guard answer.flag != true, answer.signs.link == nil, let total else {
            return style?.isPageNumber == true || size > 0
        }
        return size > 0 && style?.isPageNumber == true && (progress.pagesRead + 1) * size < total
    }

    /// Whether a link asks for no more than the next number would. Numbers can be fetched several at once, and do not
    /// depend on a server's knowing its own address.
    private func isSamePage(_ link: URL, as numbered: PageCursor?, after request: Request) -> Bool {
        guard let name = style?.parameter, let value = numbered?.arguments[name] ?? numbered?.found[name] else {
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

    /// Whether the list has reached the most rows that its API gives.
    private func isAtCap(hasNext: Bool) -> Bool {
        let position = progress.position
        guard let paging, hasNext || position < total ?? 0 else { return false }
        let cap = paging.cap ?? .max
        let passesCap = progress.pageSize.map { $0 > cap - position } == true && total ?? .max > cap
        // At another size, a page's number would mean other rows, so such a page cannot be shortened.
        return position > paging.mostSkipped ?? .max || position >= cap || (passesCap && style?.isPageNumber == true)
    }

    /// Keeps a page that starts at an offset within the API's cap.
    private func shortened(_ cursor: PageCursor) -> PageCursor {
        guard case .offset? = style, let cap = paging?.cap, let name = paging?.sizeParameter,
            let size = progress.pageSize,
            size > cap - progress.position, total ?? .max > cap
        else { return cursor }
        return self.cursor(cursor, setting: name, to: cap - progress.position)
    }
}
