import Endpoints
import Essentials
import Failures
import Manifests
import ModuleKit
import Networking
import Registry

/// One call of a command, ready to be sent. This is the only place where a request is built, for a dry run as for a real one.
package struct PreparedCall: Sendable {
    package let route: Route
    package let arguments: Arguments
    package let options: RequestOptions

    package init(route: Route, arguments: Arguments, options: RequestOptions) {
        self.route = route
        self.arguments = arguments
        self.options = options
    }

    /// A pager that stands before the first page.
    package func makePager() -> Pager {
        Pager(route.command.paging, typed: arguments.all + options.query, wantsAll: options.wantedRows != nil)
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
        return endpoint
    }

    /// Throws if the request cannot be built.
    package func check() throws { _ = try endpointBeforeKeys(settingArguments: [:]) }

    private func endpointBeforeKeys(settingArguments paged: [String: String]) throws -> Endpoint<Page<any Model>> {
        var arguments = arguments
        // The size comes before the page, whatever their names.
        let sizeName = route.command.paging?.sizeParameter
        for (name, value) in paged.sorted(by: { first, _ in first.key == sizeName }) { arguments[name] = value }
        var endpoint = try route.command.endpoint(arguments, route.service)
        var request = endpoint.request
        request.isDeclaredSafe = request.isDeclaredSafe || route.command.route.isDeclaredSafe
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
        endpoint.request = request
        return endpoint
    }
}
