import Endpoints
import Essentials
import JSON
import ModuleKit
import Text

/// The way through a command's pages. It moves on only when a page has come, so it can be tried again after a failure.
struct Pager: Sendable {
    private(set) var inquiry: Inquiry
    private(set) var total: Int?
    /// Whether another request can be made.
    private(set) var isOpen: Bool = true
    /// Whether the API has rows that it will not give.
    private(set) var isCapped: Bool = false
    /// Rows that were fetched past a `--limit`.
    var spare: [any Model] = []
    private var link: URL?
    /// The rows of the query before the next page, with those that the user skipped.
    private var position: Int?
    private var pageSize: Int?
    private var seen: Set<String> = []
    /// The first and last rows of the page before.
    private var lastEnds: [JSON] = []

    init(_ inquiry: Inquiry) { self.inquiry = inquiry }

    var hasMore: Bool { isOpen || !spare.isEmpty }

    /// The rows that are still to come, if the API says.
    var remaining: Int? { total.map { min($0, inquiry.route.command.paging?.cap ?? .max) - (position ?? 0) } }

    func endpoint() throws -> Endpoint<Page<any Model>> {
        var endpoint = try inquiry.endpoint()
        guard let link else { return endpoint }
        guard link.isWeb else { throw Failure(.noAnswer, "the link to the next page is no http or https address") }
        endpoint.request = endpoint.request.moved(to: link)
        return endpoint
    }

    /// Takes in a page. Returns its rows, unless they only repeat the last, and anything that the user should be told.
    mutating func advance(past page: Page<any Model>, request: Request) -> (rows: [any Model], note: String?) {
        total = page.total.map { min(max($0, 0), 1 << 53) } ?? total
        isOpen = false
        guard let style = inquiry.style, let paging = inquiry.route.command.paging else { return (page.rows, nil) }
        pageSize = pageSize ?? paging.sizeParameter.flatMap { inquiry[$0] }.flatMap { Int($0) } ?? paging.usualSize
        let repeats = isRepeat(page)
        let reached = (position ?? start(in: style, size: pageSize ?? page.rows.count)) + page.rows.count
        position = reached
        var note = repeats ? "A page began and ended like the one before it; rows may be doubled." : nil
        switch style {
        case .page(let name, let first), .offset(let name, let first):
            if repeats, total == nil {
                return ([], "Stopped: the API sent the same page again, so it may not page by `\(name)`.")
            }
            if let total, page.rows.isEmpty, pageSize != nil, reached < total {
                note = "The API counts \(total.grouped) rows, but sent none after \(reached.grouped)."
            }
            // A server may give fewer rows than asked for, so a short page is the last only at a size known to work.
            let isShort = page.rows.count < min(pageSize ?? 0, paging.largestSize ?? paging.usualSize ?? 0)
            isOpen = !page.rows.isEmpty && total.map { reached < $0 } ?? !isShort
            let next = if case .page = style { number(name, else: first) + 1 } else { first + reached }
            inquiry.arguments[name] = String(next)
        case .cursor(let name):
            seen.insert(inquiry[name] ?? "")
            inquiry.arguments[name] = page.next
        case .link:
            seen.insert(request.url.absoluteString)
            link = page.next.flatMap(URL.init(string:))
        }
        if let next = page.next {
            isOpen = seen.insert(link.map { request.moved(to: $0).url.absoluteString } ?? next).inserted
            if !isOpen { return (repeats ? [] : page.rows, "Stopped: the next page is one that was fetched already.") }
        }
        if isOpen || reached < total ?? 0, !fitNextPage(after: reached, in: paging, style: style) {
            isOpen = false
            isCapped = true
            let extent = reached.grouped + (total.map { " of \($0.grouped)" } ?? "")
            note = "The API gives no more than the first \(extent) rows; narrow the query for the rest."
        }
        return (page.rows, note)
    }

    private mutating func isRepeat(_ page: Page<any Model>) -> Bool {
        let ends = [page.rows.first?.json, page.rows.last?.json].compactMap(\.self)
        return exchange(&lastEnds, with: ends).elementsEqual(ends) { $0.data == $1.data } && !ends.isEmpty
    }

    /// Keeps the next page within the API's cap, by shortening it if need be. Returns whether that could be done.
    private mutating func fitNextPage(after reached: Int, in paging: Paging, style: Paging.Style) -> Bool {
        guard reached <= paging.mostSkipped ?? .max, reached < paging.cap ?? .max else { return false }
        guard let cap = paging.cap, let size = pageSize, size > cap - reached, total ?? .max > cap else { return true }
        switch style {
        case .page:
            // At another size, the page's number would mean other rows.
            return false
        case .offset:
            if let name = paging.sizeParameter { inquiry.arguments[name] = String(cap - reached) }
            return true
        case .cursor, .link:
            return true
        }
    }

    private func start(in style: Paging.Style, size: Int) -> Int {
        let size = min(max(size, 0), 1 << 20)
        return switch style {
        case .page(let name, let first): (number(name, else: first) - first) * size
        case .offset(let name, let first): number(name, else: first) - first
        case .link: max(number(Inquiry.linkedPageParameter, else: 1) - 1, 0) * size
        case .cursor: 0
        }
    }

    /// Kept within 42 bits, so that no typed value can overflow the sums above.
    private func number(_ name: String, else first: Int) -> Int {
        inquiry[name].map { min(max(Int($0) ?? .max, 0), 1 << 42) } ?? first
    }
}
