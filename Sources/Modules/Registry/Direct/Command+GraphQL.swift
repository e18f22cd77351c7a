import Endpoints
import Essentials
import JSON
import Manifests
import ModuleKit
import Rows

extension Command {
    /// The variables through which `--all` hands on the end of a page.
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
                ?? service.address(ofPath: module?.graphQLAddress ?? "/graphql")
            request.isDeclaredSafe = document.onlyReads
            let cursorName = cursorVariables.first(where: document.variables.contains)
            let variables = try variables(in: arguments, cursorName: cursorName)
            let body = JSON(object: [("query", JSON(text))] + (variables.isEmpty ? [] : [("variables", variables)]))
            let reader = GraphQLAnswer(rowsPath: arguments["rows"].map { JSONPath($0) }, cursorName: cursorName)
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
