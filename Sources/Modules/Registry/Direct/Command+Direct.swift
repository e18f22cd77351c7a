import Endpoints
import Essentials
import Formats
import JSON
import Manifests
import ModuleKit

/// The commands that need no manifest: `get` and its siblings, and every module's `api`.
extension Command {
    static let rowsParameter: Parameter = .init("rows", .text, "The path of the array that holds the rows")

    static let urlParameter: Parameter = .init(
        "url", .webAddress, "An http or https address", position: .positional, traits: .required)

    /// A request to any address, without a key.
    package static func direct(_ method: Request.Method, summary: String) -> Command {
        var command = Command(
            "\(method)".lowercased(), summary, route: Route(method, ""),
            parameters: method == .head ? [urlParameter] : [urlParameter, rowsParameter]
        ) { arguments, service in
            let url = URL(web: try arguments.required("url")) ?? service.base
            let request = Request(arguments.method ?? method, url: url, headers: service.headers)
            return try endpoint(request, arguments: arguments, errorPaths: [])
        }
        command.form = .direct
        return command
    }

    /// A pasted curl command. Until its words are read, it counts as a write.
    package static var curl: Command {
        let words = Parameter(
            "word", .text, "curl's options and an address", position: .positional, traits: [.required, .repeatable])
        var command = Command("curl", "Run a pasted curl command", route: Route(.post, ""), parameters: [words]) {
            arguments, service in
            let request = try CurlLine(arguments.all.items.filter { $0.name == words.name }.map { $0.value ?? "" })
                .request(over: service.headers)
            return try endpoint(request, arguments: Arguments([:]), errorPaths: [])
        }
        command.form = .direct
        return command
    }

    /// A request to any path of a module, with its key.
    package static func api(of module: Module) -> Command {
        let path = Parameter(
            "path", .text, "A path below the module's address, or a whole address on its origin", position: .positional,
            traits: .required)
        var command = Command(
            "api", "Reach any path, with the module's key and pace",
            notes: "name=value goes into the query, or with -X POST and its like into a JSON body.", route: .get(""),
            parameters: [path, rowsParameter]
        ) { arguments, service in
            var request = service.request(arguments.method ?? .get, "")
            request.url = try service.address(ofPath: arguments.required("path"))
            return try endpoint(request, arguments: arguments, errorPaths: module.errorPaths)
        }
        command.form = .direct
        return command
    }

    private static func endpoint(_ bare: Request, arguments: Arguments, errorPaths: [JSONPath]) throws -> Endpoint<
        Page<Record>
    > {
        var request = try FreeFields(arguments).added(to: bare)
        let rowsPath = arguments["rows"].map { JSONPath($0) }
        // A path is looked for in the whole answer, so it waits for a stream's end.
        if rowsPath == nil { request.delivery = .liveRows }
        return Endpoint(request, expecting: Int.min...) { response in
            try response.requireSuccess(errorPaths: errorPaths)
            guard bare.method != .head else { return Page(record: Record(response.asRecord(withBody: false))) }
            let needsBody = response.status == 200 && bare.method == .get && !response.mayBeEmpty
            if response.body.isEmpty, !needsBody { return Page([]) }
            let decoded = try response.decoded()
            let whole = decoded.whole ?? .null
            let lacksRows = rowsPath.map { $0.value(in: whole) == nil } == true
            if let message = whole.refusal(atAnyOf: errorPaths) ?? (lacksRows ? whole.statedError : whole.plainRefusal)
            {
                throw ResponseError(response, kind: .refused, message: message)
            }
            return try decoded.page(rowsAt: rowsPath).map(Record.init)
        }
    }
}

extension Parameter.Kind {
    static let webAddress: Parameter.Kind = .init("address") { text, _ in
        guard URL(web: text) == nil else { return text }
        let withScheme = text.contains("://") ? nil : URL(web: "https://" + text)
        throw InvalidArgument("`\(text)` is no http or https address", suggestion: withScheme?.absoluteString)
    }
}

extension Service {
    /// A path below the base, or a whole address on its origin. The key must go nowhere else.
    func address(ofPath path: String) throws -> URL {
        let isWhole = path.prefix { $0 != "?" }.contains("://")
        guard let url = URL(web: isWhole ? path : root + (path.hasPrefix("/") ? "" : "/") + path) else {
            throw InvalidArgument("`\(path)` is no path or address")
        }
        guard url.origin == base.origin else {
            throw InvalidArgument(
                "this module is at \(base.origin), and its key goes nowhere else; `get` reaches any address")
        }
        return isWhole ? url : url.adding(base.queryItems)
    }
}
