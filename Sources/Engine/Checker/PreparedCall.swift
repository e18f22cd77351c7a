import Endpoints
import Essentials
import Failures
import Manifests
import ModuleKit
import Networking
import Registry

/// One call of a command, ready to be sent. This is the only place where a request is built, for a dry run as for a real one.
package final class PreparedCall: Sendable {
    package let route: Route
    package let arguments: Arguments
    package let options: RequestOptions

    package init(route: Route, arguments: Arguments, options: RequestOptions) {
        self.route = route
        self.options = options
        var arguments = arguments
        arguments.body = arguments.body ?? options.json
        arguments.method = options.method
        arguments.sendsForm = options.sendsForm
        self.arguments = arguments
    }

    /// Whether it is known to change nothing without building its request.
    package var onlyReads: Bool { options.method?.isRead ?? route.command.route.isRead }

    /// A pager that stands before the first page.
    package func makePager() -> Pager {
        Pager(
            route.command.paging, or: options.paging, typed: arguments.all + options.query,
            wantsAll: options.wantedRows != nil)
    }

    /// The request for the page that the pager stands before.
    package func endpoint(for pager: Pager) throws -> Endpoint<Page<any Model>> {
        try endpoint(at: pager.next ?? PageCursor(), pagedBy: pager.parameterNames)
    }

    package func endpoint(at cursor: PageCursor, pagedBy pagingNames: [String]) throws -> Endpoint<Page<any Model>> {
        var endpoint = try endpointBeforeKeys(settingArguments: cursor.arguments)
        endpoint.request.extractInlineCredentials(sparing: pagingNames)
        guard cursor.link?.isWeb != false else { throw Failure(RequestProblem.linkIsNoAddress) }
        endpoint.request = cursor.applied(to: endpoint.request)
        return decoding(options.replacesRows ? withoutRows(endpoint) : endpoint)
    }

    /// `--encoding` takes the place of what the server says.
    private func decoding(_ endpoint: Endpoint<Page<any Model>>) -> Endpoint<Page<any Model>> {
        guard let encoding = options.encoding else { return endpoint }
        return Endpoint(endpoint.request, expecting: Int.min...) { response in
            var declared = response
            declared.headers["Content-Type"] = "\(response.mediaType ?? "text/plain"); charset=\(encoding)"
            return try endpoint.parse(declared)
        }
    }

    /// For `--response` and `--download`, which take the answer as it is.
    private func withoutRows(_ endpoint: Endpoint<Page<any Model>>) -> Endpoint<Page<any Model>> {
        var request = endpoint.request
        request.delivery = options.download == nil ? .whole : .download
        if options.download != nil, options.headers["Accept"] == nil { request.headers["Accept"] = "*/*" }
        return Endpoint(request, expecting: Int.min...) { [options] response in
            guard options.showsResponse || response.isSuccess else { return try endpoint.parse(response) }
            return Page(record: Record(response.asRecord(withBody: options.showsResponse)))
        }
    }

    private func checkOptions() throws {
        let clashes = [
            (options.json != nil && options.bodyFile != nil, "--json", "--body"),
            (options.sendsForm && arguments.body != nil, "--form", "a whole body"),
            (options.showsResponse && options.download != nil, "--response", "--download"),
            (options.fetchesAll && options.showsResponse, "--response", "--all"),
            (options.fetchesAll && options.download != nil, "--download", "--all"),
        ]
        if let (_, first, second) = clashes.first(where: \.0) { throw Failure(UsageProblem.eitherOr(first, second)) }
        guard !options.sendsForm || route.command.form == .direct else {
            throw InvalidArgument("--form goes with post, put, patch, delete and api; this command knows its own body")
        }
    }

    /// Throws if the request cannot be built.
    package func check() throws { _ = try endpointBeforeKeys(settingArguments: [:]) }

    private func endpointBeforeKeys(settingArguments paged: [String: String]) throws -> Endpoint<Page<any Model>> {
        try checkOptions()
        var arguments = arguments
        // The size comes before the page, whatever their names.
        let sizeName = route.command.paging?.sizeParameter
        for (name, value) in paged.sorted(by: { first, _ in first.key == sizeName }) { arguments[name] = value }
        var endpoint = try route.command.endpoint(arguments, route.service)
        try applyOptions(to: &endpoint.request, besides: paged)
        return endpoint
    }

    /// Adds what `--method`, `--query`, `--body` and `--header` ask for.
    private func applyOptions(to request: inout Request, besides paged: [String: String]) throws {
        request.isDeclaredSafe = request.isDeclaredSafe || route.command.route.isDeclaredSafe
        if let method = options.method, method != request.method {
            (request.method, request.isDeclaredSafe) = (method, false)
        }
        // Once paging has set a parameter, a first value from `--query` is out of date.
        let extras = Query(options.query.items.filter { paged[$0.name] == nil })
        if !extras.items.isEmpty { request.url = request.url.removingQueryItems { extras[$0] != nil }.adding(extras) }
        if let body = arguments.body, request.body == nil {
            guard !request.method.isRead else {
                throw InvalidArgument("a body goes with a write, and this is a \(request.method)")
            }
            request = request.sending(body, as: "application/json")
        }
        request.headers.merge(options.headers)
        if let field = request.headers.fields.first(where: { !$0.isValid }) {
            throw InvalidArgument("the header \(field.name) cannot hold a line break or a control character")
        }
    }
}
