import Endpoints
import Essentials
import JSON
import Text

/// Finds the list in an answer that no one has described.
struct RowFinder {
    private struct Candidate {
        let path: String
        /// The objects from the whole answer down to the one that has the list.
        let holders: [JSON]
        let rows: [JSON]
        /// The list's place among the usual names.
        let rank: Int
        /// Whether it is one element of XML, which may or may not stand for a list of one.
        var isLoneElement: Bool = false
    }

    let response: Response
    /// Where an earlier page had its rows. The last page may have no sign that shows them.
    private(set) var path: String?

    private var isXML: Bool { response.body.first { $0 > 0x20 && $0 < 0x80 } == UInt8(ascii: "<") }

    /// Makes rows of the list in an undescribed answer. Returns the objects that stand around the rows, the outermost first.
    mutating func makeRows(of page: inout Page<any Model>) -> [JSON] {
        guard page.isUndescribed else { return holders(of: page) }
        // The World Bank sends a pair: what it says of the pages, and the rows.
        if let pair = page.envelope, page.rows.count == 2, page.rows[1].json.kind == .array,
            PagingConventions.describesPages(pair[0])
        {
            page.rows = pair[1].elements.map { Record($0) }
        }
        guard page.isRecord, let envelope = page.rows.first?.json else { return holders(of: page) }
        if let list = list(in: envelope) {
            if !list.rows.isEmpty { path = list.path }
            page.replaceRecord(with: list.rows.map { Record($0) })
            return list.holders
        }
        let around = [envelope] + envelope.nestedObjects(depth: 3)
        let isEmptyPage =
            PageSigns(response, holders: around).isCertain && (around.count == 1 || (isXML && around.count == 2))
        if path != nil || (envelope.kind == .object && envelope.isEmpty) || isEmptyPage { page.replaceRecord(with: []) }
        return around
    }

    func holders(of page: Page<any Model>) -> [JSON] {
        guard !page.isRecord else { return page.isUndescribed ? page.rows.map(\.json) : [] }
        if let holders = page.rows.first?.json.enclosingObjects, !holders.isEmpty { return holders }
        guard let envelope = page.envelope ?? (page.rows.isEmpty ? try? response.json() : nil) else { return [] }
        if envelope[0].kind == .object, envelope[1].kind == .array { return [envelope[0]] }
        // With no row to show the way, the fields may be a level or two down.
        return [envelope] + envelope.nestedObjects(depth: 3) + [envelope["rss"].member("channel")].compactMap(\.self)
    }

    /// For an answer that stays one record, though it holds a list that has more pages.
    func partOfList(in page: Page<any Model>) -> (fetched: Int, total: Int?)? {
        guard page.isUndescribed, let record = page.rows.first?.json, let list = list(in: record) else { return nil }
        let signs = PageSigns(response, holders: list.holders)
        let total = (signs.total ?? (signs.usesLinks ? signs.count : nil)).flatMap { $0 > list.rows.count ? $0 : nil }
        return signs.hasMore ?? (signs.saysMore || total != nil) ? (list.rows.count, total) : nil
    }

    /// What a later page says in the place of its rows, if it is an error under a status of success.
    func error(inLaterPage page: Page<any Model>) -> String? {
        guard page.isUndescribed, page.isRecord || page.rows.isEmpty,
            let body = page.isRecord ? page.rows.first?.json : page.envelope
        else { return nil }
        guard page.isRecord else { return body.statedError }
        let rows = path == nil ? list(in: body)?.rows : known(in: body)?.rows
        guard rows?.isEmpty != false else { return nil }
        // Some APIs leave the list out of an empty page, but none puts a record in the place of a bare list.
        let isNoPage =
            rows == nil && !body.isEmpty
            && PageSigns(Response(), holders: [body] + body.nestedObjects(depth: 3)).hasMore != false
            && (path == nil || ["text", "message", "msg", "detail"].contains { body[$0].text != nil })
        return body.statedError ?? (isNoPage ? body.errorMessage ?? body.description : nil)
    }

    private func known(in envelope: JSON) -> Candidate? {
        lists(in: envelope, under: "", holders: []).first { $0.path == path }
    }

    private func list(in envelope: JSON) -> Candidate? {
        guard path == nil else { return known(in: envelope) }
        guard let best = likeliestList(in: envelope) else { return nil }
        let signs = PageSigns(response, holders: best.holders)
        guard best.holders.contains(where: { $0.member("id") != nil }) else {
            return !best.isLoneElement || signs.isCertain || signs.total != nil ? best : nil
        }
        // An order has an id, a total and a list of items too, but no next page.
        let isPage =
            signs.saysMore || signs.hasMore != nil || (signs.numbering != nil && signs.pageCount != nil)
            || signs.isCalledResults
        return isPage && best.rows.first?.scalar == nil ? best : nil
    }

    /// Objects come before names, then the most usual name wins, then the one that the address ends in, then the longest.
    private func likeliestList(in envelope: JSON) -> Candidate? {
        let asked = response.url?.deletingPathExtension().lastPathComponent
        func order(_ list: Candidate) -> (Int, Int, Int, Int) {
            let hasUsualName = list.rank < PagingConventions.rowNames.count
            let holdsObjects = list.rows.first.map { $0.scalar == nil && !list.isLoneElement } ?? false
            let isLikely = (holdsObjects && list.rank < .max) || (hasUsualName && list.rows.first?.scalar == nil)
            return (isLikely ? 0 : 1, list.rank, list.path == asked ? 0 : 1, -list.rows.count)
        }
        return lists(in: envelope, under: "", holders: []).min { order($0) < order($1) }
    }

    private func lists(in object: JSON, under parent: String, holders outer: [JSON]) -> [Candidate] {
        guard outer.count < 5 else { return [] }
        let holders = outer + [object]
        return object.members.flatMap { key, value -> [Candidate] in
            let name = key.lettersAndDigits
            let path = JSONPath.text(of: key, under: parent)
            guard !PagingConventions.listsBesideRows.contains(name) else { return [] }
            let rank = PagingConventions.rank(ofList: name)
            guard value.kind != .array else {
                // Relay wraps each row in an edge.
                let isWrapped = name == "edges" && value[0].member("node") != nil
                let isCursor = PagingConventions.fields[name]?.leadsOnward == true && value[0].scalar != nil
                return isCursor
                    ? []
                    : [
                        Candidate(
                            path: path, holders: holders,
                            rows: isWrapped ? value.elements.map { $0["node"] } : value.elements, rank: rank)
                    ]
            }
            // `page` and `pages` may also be what the API lists.
            guard value.kind == .object,
                !PagingConventions.containers.contains(name) || name == "page" || name == "pages"
            else { return [] }
            let inner = lists(in: value, under: path, holders: holders)
            let isElement =
                isXML && !outer.isEmpty && (value.members.contains { $0.value.scalar != nil })
                && (inner.isEmpty || rank < PagingConventions.rowNames.count || path == self.path)
            return isElement && !PageSigns(Response(), holders: [value]).isCertain
                ? [Candidate(path: path, holders: holders, rows: [value], rank: rank, isLoneElement: true)] : inner
        }
    }
}

extension JSON {
    /// The chain of objects below this one, for as long as each holds just one that is not about paging.
    fileprivate func nestedObjects(depth: Int) -> [JSON] {
        guard depth > 0 else { return [] }
        let inner = members.filter { key, value in
            value.kind == .object && !PagingConventions.containers.contains(key.lettersAndDigits) && key != "continue"
        }
        return inner.count == 1 ? [inner[0].value] + inner[0].value.nestedObjects(depth: depth - 1) : []
    }
}
