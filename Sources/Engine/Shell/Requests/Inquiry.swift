import Endpoints
import Essentials
import ModuleKit
import Networking

/// One call of a command. This is the only place where its request is built, for a dry run as for a real one.
struct Inquiry: Sendable {
    /// What an API that pages by links usually calls the page to start on.
    static let linkedPageParameter: String = "page"

    let route: Route
    var arguments: Arguments
    /// How many rows to fetch pages for; `nil` for just one page.
    let wanted: Int?
    let bodyFile: String?
    private let extraQuery: Query
    private let extraHeaders: Headers

    init(_ operands: Operands, route: Route, settings: Settings, body: Data?) {
        self.route = route
        arguments = operands.arguments
        arguments.body = body
        wanted = settings.limit ?? (settings.fetchesAll ? .max : nil)
        extraQuery = settings.query
        extraHeaders = settings.headers
        bodyFile = settings.bodyFile
        guard wanted != nil, let paging = route.command.paging, let name = paging.sizeParameter,
            let largest = paging.largestSize,
            self[name] == nil
        else { return }
        // A page's number means other rows at another size.
        if case .page(let number, _) = style, self[number] != nil { return }
        if case .link = style, self[Self.linkedPageParameter] != nil { return }
        arguments[name] = String(largest)
    }

    /// The style of paging that the typed parameters go with.
    var style: Paging.Style? {
        guard let paging = route.command.paging else { return nil }
        return paging.alternative?.parameter.flatMap { self[$0] } == nil ? paging.style : paging.alternative
    }

    /// A value that is sent, whether as a parameter or by `--query`.
    subscript(name: String) -> String? { arguments[name] ?? extraQuery[name] }

    func endpoint() throws -> Endpoint<Page<any Model>> {
        var endpoint = try draft()
        endpoint.request.extractInlineCredentials(sparing: style?.parameter)
        return endpoint
    }

    /// Throws if the request cannot be built.
    func check() throws { _ = try draft() }

    /// Once paging has set a parameter, a first value from `--query` is out of date.
    private func isSetByPaging(_ name: String) -> Bool {
        [style?.parameter, route.command.paging?.sizeParameter].contains(name) && arguments[name] != nil
    }

    private func draft() throws -> Endpoint<Page<any Model>> {
        var endpoint = try route.command.endpoint(arguments, route.service)
        var request = endpoint.request
        let extras = Query(extraQuery.items.filter { !isSetByPaging($0.name) })
        if !extras.items.isEmpty { request.url = request.url.removingQueryItems { extras[$0] != nil }.adding(extras) }
        if let body = arguments.body, request.body == nil {
            guard !request.method.isRead else {
                throw InvalidArgument("--body goes with a write, and this is a \(request.method)")
            }
            request = request.sending(body, as: "application/json")
        }
        request.headers.merge(extraHeaders)
        if let field = request.headers.fields.first(where: { !$0.isValid }) {
            throw InvalidArgument("the header \(field.name) cannot hold a line break or a control character")
        }
        endpoint.request = request
        return endpoint
    }
}
