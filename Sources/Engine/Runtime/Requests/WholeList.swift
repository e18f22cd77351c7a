import Checker
import Endpoints
import Essentials
import Failures
import JSON
import Language
import ModuleKit
import Networking
import Platform
import Rows

/// All the pages of a read, past the cache, with the place after each.
package final class WholeList {
    private let reader: PageReader

    fileprivate init(_ reader: PageReader) { self.reader = reader }

    /// Where the next page is, if a later run can go on from there.
    package var place: PagingState? { reader.bookmark.pager.state.isResumable ? reader.bookmark.pager.state : nil }

    /// When the first request was sent, by the server's clock if it tells that.
    package var start: Date? { reader.start }

    /// Why the list may not have been whole, though nothing showed a gap.
    package var doubt: (any Problem)? { reader.doubt }

    /// Whether nothing so far says that rows are missing.
    package var seemsWhole: Bool { reader.doubt == nil && !reader.hasAcceptedGap }

    package func nextPage() async throws -> Batch? { try await reader.nextBatch() }
}

extension Requester {
    private static let since: Expansion = .named("since", suffix: "", isBraced: false)

    /// With no `since`, a parameter that is `$since` is left out.
    package func wholeList(of call: Call, since: String?, from place: PagingState?) throws -> WholeList {
        let own = expander
        defer { expander = own }
        expander.given = since.map { ["since": $0] } ?? [:]
        let asked = since == nil ? call.without { $0.onlyExpansion == Self.since } : call
        let typed = try prepare(asked, operands: nil, row: nil)
        var options = typed.options
        (options.fetchesAll, options.isFresh) = (true, true)
        let prepared = PreparedCall(route: typed.route, arguments: typed.arguments, options: options)
        try clearToSend([prepared])
        var bookmark = Bookmark(startOf: prepared)
        if let place { bookmark.pager.state = place }
        return WholeList(PageReader(prepared, resuming: bookmark, fetcher: effects.fetcher))
    }

    /// What tells a request from others, whatever `$since` is. It is a hash, since the words may hold a key.
    package func identity(of call: Call) throws -> String {
        var expander = expander
        expander.given = ["since": "$since"]
        let values = try call.bindings.map {
            try $0.name + "=" + $0.words.map { try expander.expand($0) }.joined(separator: " ")
        }
        let options = try call.options.filter { !["all", "header"].contains($0.option.name) }.map {
            try $0.option.name + " " + ($0.value.map { try expander.expand($0) } ?? "")
        }
        return Digest.sha256(
            ([call.name, settings.profile ?? ""] + (values + options).sorted()).joined(separator: "\n").utf8)
    }
}
