import Endpoints
import Essentials
import JSON

/// An error that may be a server's way of saying that it has no such page.
package protocol PageRefusal: Error {
    /// The status with which the request was answered, if it was.
    var answeredStatus: Int? { get }
}

extension ResponseError: PageRefusal {
    package var answeredStatus: Int? { response.status }
}

/// One turn of the paging loop, which the shell and the library share.
extension Pager {
    /// A page as it came.
    package struct Fetched {
        package var page: Page<any Model>
        package let response: Response
        package let request: Request

        package init(_ page: Page<any Model>, of response: Response, to request: Request) {
            self.page = page
            self.response = response
            self.request = request
        }
    }

    /// The statuses with which APIs refuse a page after their last, or a parameter that they do not know.
    private static let refusals: Set<Int> = [400, 404, 416, 422]

    /// Fetches the page at ``next`` and moves past it. Returns only the rows that are new, and no page if a refusal has ended
    /// the list or ruled out a guess.
    package nonisolated(nonsending) mutating func turn(
        fetch: nonisolated(nonsending) (PageCursor) async throws -> Fetched
    ) async throws -> (fetched: Fetched?, notices: [PagingNotice]) {
        guard let cursor = next else { return (nil, []) }
        do {
            var fetched = try await fetch(cursor)
            if !isAtFirstPage, let words = rowFinder(for: fetched.response).error(inLaterPage: fetched.page) {
                throw ResponseError(fetched.response, kind: .refused, message: String(words.prefix(300)))
            }
            let notices = advance(past: &fetched)
            return (fetched, notices)
        } catch let refusal as any PageRefusal {
            guard let status = refusal.answeredStatus else { throw refusal }
            if !state.guesses.isEmpty, Self.refusals.contains(status) || status < 300 { return (nil, abandonGuess()) }
            guard state.expectation == .end, Self.refusals.contains(status) else { throw refusal }
            return (nil, end())
        }
    }

    /// Whether the next request only looks for the list's end, so that its failure need not be the list's.
    package var isOnlyProbing: Bool {
        state.expectation == .end || (state.expectation == .perhaps && !state.guesses.isEmpty)
    }

    package mutating func giveUpProbing(because reason: String) -> [PagingNotice] {
        end(.endUnconfirmed(fetched: progress.fetched, reason: reason))
    }

    /// Takes in the answer to ``next``, and leaves in it only the rows that are new.
    package mutating func advance(past fetched: inout Fetched) -> [PagingNotice] {
        guard let asked = exchange(&state.next, with: nil) else { return [] }
        // One page was all that was asked for, so it is no news that there are others.
        let isLone = isAtFirstPage && !wantsAll
        defer { progress.pagesRead += 1 }
        var finder = rowFinder(for: fetched.response)
        let holders = isLone ? finder.holders(of: fetched.page) : finder.makeRows(of: &fetched.page)
        state.rowsPath = finder.path
        let sent = fetched.request.sentValues
        var signs =
            fetched.page.ignoresSigns
            ? PageSigns(Response(), holders: []) : PageSigns(fetched.response, holders: holders, sent: sent)
        if let path = stated?.cursorPath { signs.takeOnly(cursor: (holders.first ?? .null)[path: path]) }
        guard !fetched.page.isRecord else {
            if isLone { partOfList = finder.partOfList(in: fetched.page) }
            return isLone || !signs.saysMore ? [] : end(.moreOutOfReach(fetched: 1, total: nil))
        }
        let answer = PageAnswer(page: fetched.page, signs: signs, request: fetched.request, sent: sent, cursor: asked)
        let notices = take(answer, newRows: &fetched.page.rows, isLone: isLone)
        return isLone ? [] : notices
    }

    private func rowFinder(for response: Response) -> RowFinder { RowFinder(response: response, path: state.rowsPath) }

    private mutating func take(_ answer: PageAnswer, newRows rows: inout [any Model], isLone: Bool) -> [PagingNotice] {
        let turn = progress.pagesRead
        if !loneRows.isEmpty { history.remember(loneRows.map(PageHistory.Mark.init), on: 0) }
        loneRows = isLone ? rows : []
        let marks = isLone ? [] : rows.map(PageHistory.Mark.init)
        let statedTotal = statedTotal(in: answer)
        if let guess = state.guesses.first {
            guard confirms(guess, marks: marks) else {
                rows = []
                return abandonGuess()
            }
            (state.way, state.guesses, state.hint) = (guess.way, [], nil)
        } else if let notices = stepBack(from: answer, ifTotalFellTo: statedTotal)
            ?? stop(ifRepeated: marks, at: answer.cursor)
        {
            rows = []
            return notices
        }
        if isAtFirstPage { start(with: answer) }
        if !isLone {
            let repeats = history.repeats(among: marks, on: turn, overlapping: hasShifted && style?.isNumbered == true)
            rows = zip(rows, repeats).filter { !$1 }.map(\.0)
            history.remember(marks, on: turn)
        }
        history.remember(identity(of: answer), on: turn)
        // A short page was not the last, so the server's pages are smaller than was asked for.
        if state.expectation == .end, answer.rowCount > 0 { progress.pageSize = progress.longestPage }
        progress.take(total: statedTotal)
        progress.movePast(rows: answer.rowCount, new: rows.count)
        return findNext(after: answer, hadNewRows: !rows.isEmpty)
    }

    /// A link may lead back to the first page, which was not reached by one.
    private func identity(of answer: PageAnswer) -> PageCursor {
        var linked = PageCursor()
        linked.link = answer.request.url
        return isAtFirstPage ? linked : answer.cursor
    }

    // MARK: Guesses

    /// A guess counts if most of its rows are new. An empty page shows that it was understood, which is enough unless rows are
    /// known to be missing and another name may bring them.
    private func confirms(_ guess: PagingState.Guess, marks: [PageHistory.Mark]) -> Bool {
        guard !marks.isEmpty else { return state.expectation != .more || !guess.way.style.isNumbered }
        let repeats = history.repeats(among: marks, on: progress.pagesRead, overlapping: true).count { $0 }
        return repeats < marks.count && (repeats * 2 <= marks.count || marks.count == 1)
    }

    private mutating func abandonGuess() -> [PagingNotice] {
        state.guesses.removeFirst()
        state.next = state.guesses.first?.cursor
        guard next == nil else { return [] }
        if state.expectation == .more { return end(outOfReach) }
        guard !progress.hasReachedTotal else { return end() }
        return end(
            state.hint.map(PagingNotice.unknownSign)
                ?? (state.expectation == .perhaps ? .looksLikeOnePage(rows: progress.fetched) : nil))
    }

    // MARK: Pages that cannot be taken

    /// When the total falls, rows from the start of this page may have moved to those before it, which are then read again.
    private mutating func stepBack(from answer: PageAnswer, ifTotalFellTo stated: Int?) -> [PagingNotice]? {
        guard let stated, let earlier = total, stated != earlier else { return nil }
        progress.hasShifted = true
        guard stated < earlier, let style, style.isNumbered, let name = style.parameter else { return nil }
        let rowsPerStep = style.isPageNumber ? max(progress.longestPage, 1) : 1
        let number = number(of: answer, by: style)
        let steps = min((earlier - stated + rowsPerStep - 1) / rowsPerStep, number - (typedStart ?? style.first))
        guard steps > 0 else { return nil }
        progress.take(total: stated)
        progress.stepsBack += 1
        guard progress.stepsBack <= Self.stepBackLimit else { return end(.keepsShifting(fetched: progress.fetched)) }
        progress.position = max(progress.position - steps * rowsPerStep, 0)
        (state.next, state.expectation) = (cursor(answer.cursor, setting: name, to: number - steps), .more)
        return []
    }

    /// Some servers ignore the parameter, or answer every page past the end with the last one; and cursors may go in a circle.
    private mutating func stop(ifRepeated marks: [PageHistory.Mark], at cursor: PageCursor) -> [PagingNotice]? {
        let turn = progress.pagesRead
        guard !marks.isEmpty, let earlier = history.turn(ofPage: marks, before: turn),
            earlier == turn - 1 || (!hasShifted && history.has(cursor, before: turn))
        else { return nil }
        // A page that is read again, or that rows were pushed onto, may well be like one before it.
        if hasShifted, style?.isNumbered == true, state.expectation == .more, progress.position < total ?? 0 {
            return nil
        }
        if state.expectation == .end || progress.hasReachedTotal { return end() }
        return end(state.expectation == .more ? outOfReach : .samePageAgain(parameter: style?.parameter))
    }

    // MARK: The end

    var outOfReach: PagingNotice { .moreOutOfReach(fetched: progress.fetched, total: total) }

    /// Ends the list, and holds its rows against the lowest total that the API gave.
    mutating func end(_ cause: PagingNotice? = nil) -> [PagingNotice] {
        (state.next, state.guesses) = (nil, [])
        var verdict = cause
        if cause?.weight != .gap, let lowest = progress.lowestTotal, progress.fetched < lowest,
            !progress.isPositionGuessed, paging?.hasRoughTotal != true
        {
            verdict = .shortOfTotal(fetched: progress.fetched, total: lowest)
        }
        hasRowsOutOfReach = verdict?.weight == .gap
        return (progress.droppedRows > 0 ? [.droppedRepeats(progress.droppedRows)] : []) + [verdict].compactMap(\.self)
    }
}
