import Endpoints
import Essentials

/// What turns the request for a list's first page into that for another. It is a plain value, and holds no key.
package struct PageCursor: Hashable, Sendable {
    /// Values for parameters that the command declares.
    package var arguments: [String: String] = [:]
    /// Values to put into the address's query, where the paging was found in the answer.
    package var query: [String: String] = [:]
    /// An address that takes the place of the request's own.
    package var link: URL?

    package init(arguments: [String: String] = [:]) { self.arguments = arguments }

    /// The request with this cursor's ``query`` and ``link``. Its keys stay behind if the link leaves their origin.
    package func applied(to request: Request) -> Request {
        if let link { return request.moved(to: link) }
        guard !query.isEmpty else { return request }
        var request = request
        let items = query.sorted(by: <).map { URLQueryItem(name: $0, value: $1) }
        request.url = request.url.removingQueryItems { query[$0] != nil }.adding(Query(items))
        return request
    }
}
