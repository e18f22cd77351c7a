import Endpoints
import JSON
import ModuleKit

/// What an operation answers: its rows, their columns and its paging, where the description makes them clear.
struct AnswerShape {
    private static let rowNames: [String] = [
        "data", "results", "items", "value", "values", "records", "entries", "hits", "content",
    ]
    /// Words in the names of what an envelope holds beside its rows.
    private static let bookkeepingWords: Set<String> = [
        "code", "copyright", "count", "cursor", "end", "errors", "etag", "kind", "limit", "link", "links", "marker",
        "message", "meta", "metadata", "more", "msg", "next", "num", "object", "offset", "ok", "page", "pages",
        "pagination", "paging", "previous", "size", "start", "status", "success", "token", "total", "uri", "url",
        "warnings",
    ]
    private static let totalNames: [String] = [
        "total_count", "totalCount", "total", "total_items", "totalItems", "total_results", "totalResults",
        "totalElements", "meta.total", "meta.total_count", "pagination.total",
    ]
    /// Names that say most about a row, in the order of their columns.
    private static let tellingNames: [String] = [
        "id", "number", "metadata.name", "name", "names", "login", "username", "title", "email", "amount", "currency",
        "status", "state", "type", "image", "created", "created_at", "metadata.namespace", "description", "url",
    ]

    private static let mostFields: Int = 60

    private let operation: Operation
    private let response: Element
    private let schema: Schema
    private let mediaType: String?
    private let isJSON: Bool

    init(_ operation: Operation) {
        let responses = operation.element["responses"]
        let status = responses.json.members.map(\.key).filter { $0.hasPrefix("2") }.min() ?? "default"
        self.operation = operation
        response = responses[status]
        let produces = [operation.element, response.description.root].lazy.map { $0.json["produces"].texts }.first {
            !$0.isEmpty
        }
        mediaType = Operation.preferred(among: produces ?? response["content"].json.members.map(\.key))
        schema = Schema(
            response.description.isSwagger ? response["schema"] : response["content"][mediaType ?? ""]["schema"])
        // Without a schema that says otherwise, the answer may be anything, and is read as JSON only if it is.
        isJSON =
            ["object", "array"].contains(schema.type) && mediaType.map { $0.contains("json") || $0 == "*/*" } != false
    }

    /// Adds `response`, `rows`, `columns`, `paging` and their like to a command. Returns what had to be guessed.
    func add(to command: inout Entries) -> [String] {
        // Unless it is asked for the version that is described, an API may answer in another.
        if let demandedAccept {
            command.add("headers", ["Accept": JSON(demandedAccept)])
        } else if let mediaType, mediaType != "application/json", !mediaType.contains("*"),
            Headers.Field(name: "Accept", value: mediaType).isValid
        {
            command.add("headers", ["Accept": JSON(mediaType + ", application/json;q=0.8, */*;q=0.5")])
        }
        if !isJSON {
            command.add("response", text: mediaType?.contains("html") == true ? "text" : "auto")
        } else if schema.type == "array" {
            command.add("response", text: "list")
        }
        let path = schema.type == "array" ? nil : Self.rowsPath(in: schema)
        let described = (path.flatMap(schema.property) ?? schema).items
        // Where the answer has no schema, the parameters' names may still show that it pages.
        guard let row = described ?? (schema.properties.isEmpty && schema.type != "string" ? Schema(allOf: []) : nil)
        else { return [] }
        let paging = InferredPaging(of: operation, response: response, schema: schema, row: row)
        command.add("rows", text: path)
        // The APIs that page by tokens, such as Google's and Amazon's, leave an empty list out.
        let pagesByToken = paging.json["parameter"].text?.lowercased().hasSuffix("token") == true
        command.add("may_lack_rows", if: pagesByToken && !schema.required.contains(path ?? ""))
        // Beside a link to the next page, `count` is the total; elsewhere it may be the size of the page.
        let totals = Self.totalNames + (paging.json["style"].text == "link" ? ["count"] : [])
        command.add("total", text: schema.first(of: totals, type: "integer"))
        command.add("columns", JSON(array: Self.columns(of: row).map { JSON($0) }))
        let fields = row.properties.prefix(Self.mostFields).map { JSONPath.text(of: $0.name, under: "") }
        if fields.count > Self.columns(of: row).count { command.add("fields", JSON(array: fields.map { JSON($0) })) }
        command.add("paging", paging.json)
        return paging.guesses
    }

    /// Some descriptions name the version of the API through the default of a header parameter.
    private var demandedAccept: String? {
        let header = operation.inputs.first { $0.location == "header" && $0.name.lowercased() == "accept" }
        return header?.schema["default"].text.flatMap { Headers.Field(name: "Accept", value: $0).isValid ? $0 : nil }
    }

    /// An object is an envelope if it has one list of objects and little but bookkeeping beside it.
    private static func rowsPath(in schema: Schema, depth: Int = 0) -> String? {
        let properties = schema.properties
        guard properties.count <= 12, !properties.contains(where: { ["id", "name"].contains($0.name.lowercased()) })
        else { return nil }
        let lists = properties.filter { !["errors", "warnings", "links", "_links"].contains($0.name) }
            .filter { $0.schema.items.map { $0.type == "object" || $0.type == nil } == true }.map(\.name)
        let others = properties.filter { !lists.contains($0.name) }
        let bookkeeping = others.count(where: isBookkeeping)
        if let usual = lists.first(where: rowNames.contains), others.isEmpty || bookkeeping > 0 { return usual }
        if lists.count == 1, bookkeeping * 2 >= others.count { return JSONPath.text(of: lists[0], under: "") }
        let objects = properties.filter { $0.schema.type == "object" }
        guard lists.isEmpty, depth == 0,
            let inner = objects.first(where: { (rowNames + ["response", "result"]).contains($0.name) })
        else { return nil }
        return rowsPath(in: inner.schema, depth: 1).map { inner.name + "." + $0 }
    }

    private static func isBookkeeping(_ name: String, _ schema: Schema) -> Bool {
        // A lone `total` with a fraction is a price.
        guard name != "total" || schema.type != "number" else { return false }
        return name.kebabCased.split(separator: "-").contains { bookkeepingWords.contains(String($0)) }
    }

    private static func columns(of row: Schema) -> [String] {
        let plain = row.properties.filter { _, schema in
            // A property with one possible value says nothing about a row.
            ["string", "integer", "number", "boolean"].contains(schema.items?.type ?? schema.type)
                && schema.values.count != 1
        }.map(\.name)
        let telling = tellingNames.compactMap { name in
            name.contains(".") ? row.property(name).map { _ in name } : plain.first { $0.lowercased() == name }
        }
        let others = plain.filter { !telling.contains($0) }.map { JSONPath.text(of: $0, under: "") }
        // Up to six telling columns; others only fill the table up to five.
        return Array((telling + others.prefix(max(5 - telling.count, 0))).prefix(6))
    }
}
