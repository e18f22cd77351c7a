import Rows

/// What a line knows of its requests while they run.
final class LineFetching {
    /// The pages that came before a request failed or was interrupted.
    struct RowsSoFar {
        /// `nil` if there were too many to keep.
        let results: Results?
        let count: Int
        let canGoOn: Bool
    }

    let fetcher: Fetcher
    var interruptedRequest: RowsSoFar?

    init(_ fetcher: Fetcher) { self.fetcher = fetcher }
}
