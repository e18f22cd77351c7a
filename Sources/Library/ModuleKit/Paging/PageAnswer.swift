import Endpoints
import JSON

/// A page, with what it says and how it was asked for.
struct PageAnswer {
    let page: Page<any Model>
    let signs: PageSigns
    let request: Request
    /// The values in the request's query and body.
    let sent: Query
    let cursor: PageCursor

    var rowCount: Int { page.rows.count }

    /// The way onward, where the reader of this page or of the first has worked it out.
    var statedCursor: PageCursor? { page.nextCursor ?? PageCursor(links: cursor.laterLinks) }

    /// What a flag says on whether there is more.
    var flag: Bool? { page.hasMore ?? signs.hasMore }

    /// The size of page that was asked for, or that the answer names.
    var namedSize: Int? {
        let typed = PagingConventions.sizeParameters.lazy.compactMap { sent[$0].flatMap { Int($0) } }.first
        return (signs.pageSize ?? typed).map { min(max($0, 0), Pager.largestPageSize) }
    }

    var looksFull: Bool {
        rowCount > 0 && (namedSize.map { $0 == rowCount } ?? PagingConventions.usualSizes.contains(rowCount))
    }

    var idOfLastRow: JSON? { page.rows.last?.json.member("id").flatMap { $0.text == nil ? nil : $0 } }

    /// The page number or offset that it was asked for by, if any.
    func sentNumber(_ name: String) -> Int? {
        let text = cursor.link?.queryItems[name] ?? cursor.arguments[name] ?? sent[name]
        return text.map { min(max(Int($0) ?? .max, 0), Pager.largestPageNumber) }
    }

    /// This page's cursor with a value that the command does not declare.
    func cursor(finding name: String, _ value: JSON) -> PageCursor {
        var next = cursor
        next.link = nil
        next.found[name] = value.scalar ?? value.description
        if value.kind == .string { next.literals.remove(name) } else { next.literals.insert(name) }
        return next
    }
}
