import Checker
import Endpoints
import Essentials
import Failures
import JSON
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let get: Verb = .init(
        name: "get", summary: getCommand.summary,
        notes: "An array gives its elements as rows, and anything else one row. No module's key is sent. "
            + "--all and --limit find the rows and the next page in the answer.",
        parameters: getCommand.parameters, examples: ["get https://api.example.com/tides.json rows=tides"],
        action: .request(getCommand))

    private static let getCommand: Command = .init(
        "get", "Fetch JSON from any address", route: .get(""),
        parameters: [
            .operand("url", address, "An http or https address"),
            Parameter("rows", .text, "The path of the array that holds the rows"),
        ]
    ) { arguments, service in
        let url = URL(web: try arguments.required("url")) ?? service.base
        return Endpoint(Request(url: url, headers: service.headers)) { json, response -> Page<Record> in
            let rows = try arguments["rows"].flatMap { response.status == 204 ? nil : try Self.rows(at: $0, in: json) }
            let isList = rows != nil || json.kind == .array || response.status == 204
            var page = isList ? Page((rows ?? json.elements).map(Record.init)) : Page(record: Record(json))
            page.envelope = json
            page.isUndescribed = true
            return page
        }
    }

    private static let address: Parameter.Kind = .init("address") { text, _ in
        guard URL(web: text) == nil else { return text }
        let withScheme = text.contains("://") ? nil : URL(web: "https://" + text)
        throw InvalidArgument("`\(text)` is no http or https address", suggestion: withScheme?.absoluteString)
    }

    private static func rows(at path: String, in json: JSON) throws -> [JSON] {
        if let rows = try? json.rows(at: JSONPath(path)) { return rows }
        let lists = PathCatalog([Record(json)]).entries.filter { $0.kinds.contains("array") }.map(\.path)
        throw Failure(RequestProblem.noRows(at: path), suggestion: lists.nearest(to: path) ?? lists.first)
    }
}
