import Endpoints
import Essentials
import JSON

/// Thinks of ways to ask for the next page, where an answer does not say how. The pager tries them in turn.
struct PageGuesser {
    typealias Guess = PagingState.Guess

    /// The most requests that are spent on finding the way.
    static let limit: Int = 12

    let answer: PageAnswer
    /// Whether the answer says that there is more, which is worth trying names that nothing points to.
    let saysMore: Bool

    private var signs: PageSigns { answer.signs }

    /// The likeliest first.
    var guesses: [Guess] {
        let pointedTo = strongCursors + shownNumbers + typedNumbers + weakCursors
        let blind = saysMore && signs.cursor == nil ? idsOfLastRow + usualNumbers : []
        return Array((pointedTo + blind).distinct(by: \.cursor).prefix(Self.limit))
    }

    /// For pages whose parameter is known, but not whether they count from 0: one of the two brings the second page.
    func secondPage(by name: String) -> [Guess] { [0, 1].map { numbered(.page(name, first: $0), from: $0) } }

    private var strongCursors: [Guess] { signs.cursor.map(cursors) ?? [] }

    private var weakCursors: [Guess] { signs.possibleCursor.map(cursors) ?? [] }

    private func cursors(_ found: PageSigns.Cursor) -> [Guess] {
        // A list or an object can go only into a body.
        guard found.value.scalar != nil || !answer.request.method.isRead else { return [] }
        let sent = found.parameters.filter { answer.sent[$0] != nil }
        var guesses = (sent + found.parameters).map {
            Guess(way: .init(style: .cursor($0)), cursor: answer.cursor(finding: $0, found.value))
        }
        if let header = found.header, let text = found.value.text, Headers.Field(name: header, value: text).isValid {
            var cursor = answer.cursor
            cursor.headers[header] = text
            guesses.append(Guess(way: .init(style: .cursor(header), carrier: .header), cursor: cursor))
        }
        return guesses
    }

    /// By the number or offset that the answer gives itself, or its next page.
    private var shownNumbers: [Guess] {
        var guesses: [Guess] = []
        if let (style, shown) = signs.numbering, let name = style.parameter {
            if namesNextOffset(style, shown) {
                guesses.append(
                    Guess(way: .init(style: .cursor(name)), cursor: answer.cursor(finding: name, JSON(shown))))
            }
            guesses.append(numbered(style, from: answer.sentNumber(name) ?? shown))
        }
        if let next = signs.nextPageNumber {
            guesses.append(numbered(.page("page", first: min(max(next - 1, 0), 1)), from: next - 1))
        }
        return guesses
    }

    /// HubSpot's `offset` is not this page's, but the one to send next.
    private func namesNextOffset(_ style: Paging.Style, _ shown: Int) -> Bool {
        guard case .offset(let name, let first) = style, answer.flag == true, shown > 1 || shown == answer.rowCount
        else { return false }
        return shown > answer.sentNumber(name) ?? first && typedNumbers.allSatisfy { $0.way.style.parameter == name }
    }

    /// By a page or an offset that the user typed.
    private var typedNumbers: [Guess] {
        PagingConventions.numberings.compactMap { usual in
            guard let name = usual.parameter, let number = answer.sent[name].flatMap({ UInt32($0) }).map(Int.init)
            else { return nil }
            return numbered(usual.isPageNumber && number == 0 ? .page(name, first: 0) : usual, from: number)
        }
    }

    private var idsOfLastRow: [Guess] {
        guard answer.flag == true, signs.offsetParameter == nil, let id = answer.idOfLastRow else { return [] }
        return PagingConventions.lastRowParameters.map {
            Guess(way: .init(style: .cursor($0), carrier: .idOfLastRow), cursor: answer.cursor(finding: $0, id))
        }
    }

    private var usualNumbers: [Guess] {
        let hinted = signs.offsetParameter.map { [Paging.Style.offset($0, first: 0)] } ?? []
        return (hinted + PagingConventions.guessedNumberings).flatMap { style in
            if case .page(let name, _) = style { secondPage(by: name) } else { [numbered(style, from: style.first)] }
        }
    }

    /// The page after the one that has this number or offset.
    private func numbered(_ style: Paging.Style, from number: Int) -> Guess {
        let following = number + (style.isPageNumber ? 1 : answer.rowCount)
        return Guess(way: .init(style: style), cursor: answer.cursor(finding: style.parameter ?? "", JSON(following)))
    }
}
