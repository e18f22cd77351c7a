import Endpoints
import Essentials
import JSON
import Manifests
import ModuleKit
import Rows

extension Command {
    /// The variables that take a cursor where the query gives none to `after` or `before`.
    private static let cursorVariables: [String] = ["after", "cursor", "endCursor"]

    /// A GraphQL request to a module, or with `nil` to any address.
    package static func graphQL(of module: Module?) -> Command {
        let query = Parameter(
            "query", .text, "A query or a mutation; query@FILE reads it from a file", position: .positional,
            traits: .required)
        var command = Command(
            "graphql", "Ask a GraphQL server", route: Route(.post, module == nil ? "" : "/graphql"),
            parameters: (module == nil ? [urlParameter] : []) + [query, rowsParameter]
        ) { arguments, service in
            let text = try arguments.required("query")
            let document = GraphQLDocument(text)
            var request = service.request(.post, "")
            request.url =
                try arguments["url"].flatMap(URL.init(web:))
                ?? service.address(ofPath: module?.graphQLAddress ?? service.usualGraphQLAddress)
            if request.headers["Accept"]?.hasPrefix("application/json") != false {
                request.headers["Accept"] = "application/graphql-response+json, application/json;q=0.9"
            }
            request.isDeclaredSafe = document.onlyReads
            let goesBack =
                document.asksForLast
                || (document.variable(givenTo: "last") != nil && arguments["last"] != nil && arguments["first"] == nil)
            let cursorName =
                document.variable(givenTo: goesBack ? "before" : "after")
                ?? cursorVariables.first(where: document.variables.contains)
            var arguments = arguments
            let operation =
                document.variables.contains("operationName")
                ? nil : arguments.fields.last { $0.name == "operationName" }
            if operation != nil { arguments.fields.removeAll { $0.name == "operationName" } }
            let variables = try variables(in: arguments, cursorName: cursorName)
            let body = JSON(
                object: [
                    ("query", JSON(text)), ("variables", variables), ("operationName", JSON(operation?.value.text)),
                ].filter { !$1.isEmpty })
            let startsLater = arguments.fields.contains { $0.name == cursorName && !$0.value.json.isEmpty }
            let reader = GraphQLAnswer(
                rowsPath: arguments["rows"].map { JSONPath($0) }, cursorName: cursorName, goesBack: goesBack,
                startsLater: startsLater, isMutation: !document.onlyReads)
            return Endpoint(request.sending(body.data, as: "application/json")) { json, response -> Page<Record> in
                try reader.page(of: json, in: response).map(Record.init)
            }
        }
        command.form = .graphQL
        return command
    }

    /// The cursor of a later page takes the place of one that was typed.
    private static func variables(in arguments: Arguments, cursorName: String?) throws -> JSON {
        guard arguments.body == nil else {
            throw InvalidArgument("GraphQL takes its variables as name=value or name:=JSON")
        }
        var arguments = arguments
        if let cursorName, let cursor = arguments[cursorName] {
            arguments.fields.removeAll { $0.name == cursorName }
            arguments.fields.append((cursorName, Parameter.Value(cursor)))
        }
        return try FreeFields(arguments).object()
    }
}

extension Service {
    /// GitHub's Enterprise Server has `/api/graphql` beside `/api/v3`.
    fileprivate var usualGraphQLAddress: String {
        root.hasSuffix("/api/v3") ? root.dropLast("v3".count) + "graphql" : "/graphql"
    }
}
