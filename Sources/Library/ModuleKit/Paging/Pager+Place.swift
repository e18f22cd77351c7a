import Endpoints
import Essentials
import JSON

/// Where in its list a page stands.
extension Pager {
    /// Works out from the first answer how many rows the user skipped.
    mutating func start(with answer: PageAnswer) {
        if let stated, !stated.style.isPageNumber || answer.sent[stated.style.parameter ?? ""] != nil {
            state.way = .init(style: stated.style)
        }
        if paging == nil {
            progress.pageSize = answer.namedSize
        } else {
            progress.pageSize = progress.pageSize ?? answer.signs.pageSize
        }
        let size = min(progress.pageSize ?? answer.rowCount, Self.largestPageSize)
        let numberings =
            style?.isNumbered == true ? [style] : [answer.signs.numbering?.style] + PagingConventions.numberings
        for style in numberings.compactMap(\.self) {
            guard let name = style.parameter,
                let number = typedStart ?? answer.sent[name].flatMap({ UInt32($0) }).map(Int.init), number > style.first
            else { continue }
            progress.position = (number - style.first) * (style.isPageNumber ? size : 1)
            // A page's size is certain only where it was full.
            progress.isPositionGuessed =
                style.isPageNumber && (progress.pageSize != answer.rowCount || self.style == nil)
            break
        }
        progress.fetched = progress.position
        if progress.position == 0, startsAtTypedCursor(answer) { progress.isPositionGuessed = true }
    }

    private func startsAtTypedCursor(_ answer: PageAnswer) -> Bool {
        guard paging == nil else { return false }
        let changedByLink =
            answer.signs.link?.queryItems.items.filter { $0.value != answer.sent[$0.name] }.map(\.name) ?? []
        let names =
            changedByLink + PagingConventions.cursorParameters
            + [stated?.cursorPath == nil ? nil : style?.parameter].compactMap(\.self)
        return names.contains { name in answer.sent[name].map { !["", "*", "0", "1"].contains($0) } == true }
    }

    /// The total that the answer gives, unless the figure may count only this page.
    func statedTotal(in answer: PageAnswer) -> Int? {
        let signs = answer.signs
        // An empty page past the end may count nothing.
        guard answer.rowCount > 0 || total == nil || (answer.page.total ?? signs.total ?? 0) > 0 else { return nil }
        if let declared = answer.page.total { return min(max(declared, signs.totalInHeader ?? 0, 0), 1 << 53) }
        guard let stated = signs.total else {
            // `count` is the total only where it is more than the page has.
            return signs.count.flatMap {
                $0 > answer.rowCount && $0 != answer.namedSize && (isAtFirstPage || total != nil) ? $0 : nil
            }
        }
        guard stated == answer.rowCount else { return stated }
        // Some servers count only the page, which shows once a page is full or is not the first.
        let isFull = answer.looksFull || progress.pageSize == answer.rowCount
        return progress.position > 0 || signs.saysMore
            || (isAtFirstPage && isFull && !signs.isCertain && style?.isNumbered == true) ? nil : stated
    }

    /// The number that a page was asked for by.
    func number(of answer: PageAnswer, by style: Paging.Style) -> Int {
        guard let name = style.parameter else { return 0 }
        let linkedOrSet =
            answer.cursor.link?.queryItems[name] ?? answer.cursor.arguments[name] ?? answer.cursor.found[name]
        return (linkedOrSet == nil ? typedStart : nil) ?? answer.sentNumber(name) ?? style.first
    }
}
