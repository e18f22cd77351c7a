import Endpoints
import Essentials
import JSON
import Text

/// Finds the list in an answer that no one has described.
enum RowFinder {
    struct Candidate {
        let path: String
        /// The objects from the whole answer down to the one that has the list.
        let holders: [JSON]
        let rows: [JSON]
        /// The list's place among the usual names.
        let rank: Int
    }

    /// The list that is most likely the rows, if a sign of paging stands beside it, or the command declares that it pages.
    static func pagedList(in envelope: JSON, of response: Response, isDeclared: Bool) -> Candidate? {
        guard let best = likeliestList(in: envelope, of: response) else { return nil }
        let signs = PageSigns(response, holders: best.holders)
        // An order has a total and a list of items too, and a post may link to the next. Each has an id.
        let isOneRecord = best.holders.contains { $0.member("id") != nil }
        let isNumbered = signs.numbering != nil && signs.pageCount != nil
        if isOneRecord { return isNumbered || (signs.hasMore != nil && signs.link != nil) ? best : nil }
        let isCounted = (signs.total ?? signs.count).map { $0 >= best.rows.count } == true
        let holdsObjects = (best.rows.first?.kind ?? .object) == .object
        return signs.isCertain || isCounted || (isDeclared && holdsObjects) ? best : nil
    }

    /// The most usual name wins, then the one that the address ends in, and then the longest list.
    static func likeliestList(in envelope: JSON, of response: Response) -> Candidate? {
        let asked = response.url?.deletingPathExtension().lastPathComponent
        func order(_ list: Candidate) -> (Int, Int, Int) { (list.rank, list.path == asked ? 0 : 1, -list.rows.count) }
        return lists(in: envelope, under: "", holders: []).min { order($0) < order($1) }
    }

    private static func lists(in object: JSON, under parent: String, holders: [JSON]) -> [Candidate] {
        guard holders.count < 5 else { return [] }
        return object.members.flatMap { key, value -> [Candidate] in
            let name = key.lettersAndDigits
            let path = JSONPath.text(of: key, under: parent)
            guard !PagingConventions.listsBesideRows.contains(name) else { return [] }
            guard value.kind == .array else {
                // `page` and `pages` may also be what the API lists.
                let isBookkeeping = PagingConventions.containers.contains(name) && name != "page" && name != "pages"
                return isBookkeeping ? [] : lists(in: value, under: path, holders: holders + [object])
            }
            let rank = PagingConventions.rowNames.firstIndex(of: name) ?? .max
            // Relay wraps each row in an edge.
            let isWrapped = name == "edges" && value[0].member("node") != nil
            let rows = isWrapped ? value.elements.map { $0["node"] } : value.elements
            return [
                Candidate(path: path + (isWrapped ? ".node" : ""), holders: holders + [object], rows: rows, rank: rank)
            ]
        }
    }
}
