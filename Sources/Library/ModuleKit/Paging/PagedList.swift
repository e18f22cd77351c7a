import Endpoints
import Essentials

/// A list that an API gives in pages. Like an endpoint, it sends nothing: a transport reads its pages or its rows.
///
/// ```swift
/// let tags = PagedList(Paging(.page("page", first: 1))) { query in
///     Endpoint(service.request(.get, "/tags", query: query)) { json, _ in
///         Page(try json.rows(at: "data").map(Record.init), total: json["total"].int)
///     }
/// }
/// for try await tag in transport.rows(of: tags) { print(tag.id) }
/// ```
public struct PagedList<Row: Model>: Sendable {
    let paging: Paging
    let query: Query
    private let endpoint: @Sendable (Query) -> Endpoint<Page<Row>>

    /// Declares a list.
    ///
    /// - Parameters:
    ///   - paging: How to get from one page to the next.
    ///   - query: The parameters of the first page. It may name a size, or a later page to start at.
    ///   - endpoint: Makes a page's endpoint from `query`, with that page's number, offset or cursor set in it.
    public init(_ paging: Paging, query: Query = [:], endpoint: @escaping @Sendable (Query) -> Endpoint<Page<Row>>) {
        self.paging = paging
        self.query = query
        self.endpoint = endpoint
    }

    /// The first page alone, at the API's usual size unless the list names one.
    public var firstPage: Endpoint<Page<Row>> { endpoint(query) }

    func page(at cursor: PageCursor) -> Endpoint<Page<Row>> {
        let kept = query.items.filter { cursor.arguments[$0.name] == nil }
        let paged = cursor.arguments.sorted(by: <).map { URLQueryItem(name: $0, value: $1) }
        var page = endpoint(Query(kept + paged))
        page.request = cursor.applied(to: page.request)
        return page
    }
}

extension Transport {
    /// A list's pages, as large as the API allows unless the list names a size.
    public func pages<Row>(of list: PagedList<Row>) -> PageSequence<Row> { PageSequence(list: list, transport: self) }

    /// The rows of all of a list's pages.
    public func rows<Row>(of list: PagedList<Row>) -> RowSequence<Row> { RowSequence(pages: pages(of: list)) }
}
