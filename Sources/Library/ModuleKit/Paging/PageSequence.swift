import Endpoints

/// The pages of a ``PagedList``. Each is fetched when it is asked for, and each loop starts again at the first.
///
/// Only the first page may be empty, and a row with an `id` that an earlier page had is left out. The sequence throws
/// what the transport or the endpoint throws, `CancellationError` once its task is cancelled, and ``IncompleteList``
/// after the last page if rows may be missing. It ends with the first error.
public struct PageSequence<Row: Model>: AsyncSequence, Sendable {
    let list: PagedList<Row>
    let transport: any Transport

    /// Starts before the first page.
    public func makeAsyncIterator() -> Iterator {
        Iterator(list: list, transport: transport, pager: Pager(list.paging, typed: list.query, wantsAll: true))
    }

    /// A place in the list.
    public struct Iterator: AsyncIteratorProtocol, Sendable {
        fileprivate let list: PagedList<Row>
        fileprivate let transport: any Transport
        fileprivate var pager: Pager
        fileprivate var rowCount: Int = 0
        fileprivate var gap: IncompleteList.Reason?
        fileprivate var hasEnded: Bool = false

        /// Fetches the next page; `nil` after the last.
        public mutating func next() async throws -> Page<Row>? {
            guard !hasEnded else { return nil }
            // Whatever leaves this function without a page ends the sequence.
            hasEnded = true
            while let cursor = pager.next {
                let isFirst = pager.isAtFirstPage
                guard let page = try await fetchPage(at: cursor), isFirst || !page.rows.isEmpty else { continue }
                rowCount += page.rows.count
                hasEnded = false
                return page
            }
            if let gap { throw IncompleteList(reason: gap, rowCount: rowCount, total: pager.total) }
            return nil
        }

        /// Moves the pager on. Returns `nil` if the API shows the list's end by refusing the page after it.
        private mutating func fetchPage(at cursor: PageCursor) async throws -> Page<Row>? {
            try Task.checkCancellation()
            guard cursor.link?.isWeb != false else {
                throw IncompleteList(reason: .noWayOnward, rowCount: rowCount, total: pager.total)
            }
            var typed: Page<Row>?
            let (fetched, notices) = try await pager.turn { [list, transport] cursor in
                let endpoint = list.page(at: cursor)
                var response = try await transport.send(endpoint.request)
                response.url = response.url ?? endpoint.request.url
                let page = try endpoint.parse(response)
                typed = page
                return Pager.Fetched(page.map { $0 as any Model }, of: response, to: endpoint.request)
            }
            gap = gap ?? typed?.note.map(IncompleteList.Reason.note)
            note(notices)
            guard let fetched else { return nil }
            typed?.rows = fetched.page.rows.compactMap { $0 as? Row }
            return typed
        }

        /// Keeps the latest reason, which is the one that ended the list.
        private mutating func note(_ notices: [PagingNotice]) {
            gap = notices.compactMap(IncompleteList.Reason.init).last ?? gap
        }
    }
}
