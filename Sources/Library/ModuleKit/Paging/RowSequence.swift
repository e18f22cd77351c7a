/// The rows of a ``PagedList``. A page is fetched when the rows before it are used up.
///
/// It ends and throws as a ``PageSequence`` does.
public struct RowSequence<Row: Model>: AsyncSequence, Sendable {
    let pages: PageSequence<Row>

    /// Starts before the first row.
    public func makeAsyncIterator() -> Iterator { Iterator(pages: pages.makeAsyncIterator()) }

    /// A place in the list.
    public struct Iterator: AsyncIteratorProtocol, Sendable {
        fileprivate var pages: PageSequence<Row>.Iterator?
        fileprivate var rows: ArraySlice<Row> = []

        /// The next row; `nil` after the last.
        public mutating func next() async throws -> Row? {
            while rows.isEmpty {
                guard let page = try await pages?.next() else { return nil }
                rows = page.rows[...]
            }
            guard !Task.isCancelled else {
                (pages, rows) = (nil, [])
                throw CancellationError()
            }
            return rows.popFirst()
        }
    }
}
