import Endpoints
import JSON
import Text

/// Finding the list in an answer that no manifest describes.
extension Pager {
    /// Makes rows of an undescribed answer's list, if need be. Returns the objects that stand around the rows.
    mutating func findRows(of page: inout Page<any Model>, in response: Response) -> [JSON] {
        if page.isUndescribed, page.isRecord, wantsAll || !isAtFirstPage, let envelope = page.rows.first?.json {
            // The last page may have no sign of paging, so the first one's path is kept.
            if let rowsPath, let rows = try? envelope.rows(at: rowsPath) {
                page.replaceRecord(with: rows.map { Record($0) })
            } else if let list = RowFinder.pagedList(in: envelope, of: response, isDeclared: paging != nil) {
                rowsPath = JSONPath(list.path)
                page.replaceRecord(with: list.rows.map { Record($0) })
                return list.holders
            } else if rowsPath != nil {
                page.replaceRecord(with: [])
            }
            page.envelope = envelope
        }
        guard !page.isRecord else { return page.isUndescribed ? page.rows.map(\.json) : [] }
        if let holders = page.rows.first?.json.enclosingObjects, !holders.isEmpty { return holders }
        let envelope = page.envelope ?? (page.rows.isEmpty ? try? response.json() : nil)
        // The World Bank sends a pair: what it says of the pages, and the rows.
        if let envelope, envelope[0].kind == .object, envelope[1].kind == .array {
            let isWholePair = page.isUndescribed && page.rows.count == 2 && page.rows[1].json.kind == .array
            if isWholePair, wantsAll || !isAtFirstPage, PagingConventions.describesPages(envelope[0]) {
                page.rows = envelope[1].elements.map { Record($0) }
            }
            return [envelope[0]]
        }
        // With no row to show the way, the fields may be a level or two down.
        return envelope.map { [$0] + $0.nestedObjects(depth: 3) } ?? []
    }

    static func partOfList(in page: Page<any Model>, of response: Response) -> (fetched: Int, total: Int?)? {
        guard page.isUndescribed, let record = page.rows.first?.json,
            let list = RowFinder.pagedList(in: record, of: response, isDeclared: false)
        else { return nil }
        let signs = PageSigns(response, holders: list.holders)
        let total = signs.total.flatMap { $0 > list.rows.count ? $0 : nil }
        let hasMore = signs.hasMore ?? (signs.link != nil || total != nil)
        return hasMore ? (list.rows.count, total) : nil
    }

    /// For an answer in which no list was found, though all its pages were asked for.
    static func notices(forRecordOf page: Page<any Model>, in response: Response, with signs: PageSigns)
        -> [PagingNotice]
    {
        if signs.hasMore ?? (signs.link != nil || signs.continuation != nil) {
            return [.moreOutOfReach(fetched: 1, total: nil)]
        }
        // An object with an id, or with nothing nested, is one thing and no page of them.
        let record = page.rows.first?.json ?? .null
        let mayHoldRows = record.members.contains { $0.value.kind == .array || $0.value.kind == .object }
        guard mayHoldRows, record.member("id") == nil, signs.hasMore == nil else { return [] }
        if let sign = signs.unknownSign ?? signs.cursor?.parameters.first { return [.unknownSign(sign)] }
        let rows = page.isUndescribed ? RowFinder.likeliestList(in: record, of: response)?.rows ?? [] : []
        let looksFull = rows.first?.kind == .object && PagingConventions.usualSizes.contains(rows.count)
        return looksFull ? [.looksLikeOnePage(rows: rows.count)] : []
    }
}

extension JSON {
    /// The chain of objects below this one, for as long as each holds just one that is not about paging.
    fileprivate func nestedObjects(depth: Int) -> [JSON] {
        guard depth > 0 else { return [] }
        let inner = members.filter { key, value in
            value.kind == .object && !PagingConventions.containers.contains(key.lettersAndDigits)
        }
        return inner.count == 1 ? [inner[0].value] + inner[0].value.nestedObjects(depth: depth - 1) : []
    }
}
