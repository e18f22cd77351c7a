import JSON
import ModuleKit

/// What an operation answers: its rows, their columns and its paging, where the description makes them clear.
struct Outcome {
    private static let rowNames: [String] = [
        "data", "results", "items", "value", "values", "records", "entries", "hits", "content",
    ]
    /// Words in the names of what an envelope holds beside its rows.
    private static let bookkeepingWords: Set<String> = [
        "copyright", "count", "cursor", "end", "errors", "etag", "kind", "limit", "link", "links", "marker", "meta",
        "metadata", "more", "next", "num", "object", "offset", "ok", "page", "pages", "pagination", "paging",
        "previous",
        "size", "start", "status", "success", "token", "total", "uri", "url", "warnings",
    ]
    private static let totalNames: [String] = [
        "total_count", "totalCount", "total", "total_items", "totalItems", "total_results", "totalResults",
        "totalElements",
        "meta.total", "meta.total_count", "pagination.total",
    ]
    private static let sizeNames: [String] = [
        "per_page", "perPage", "page_size", "pageSize", "limit", "maxResults", "max_results", "count", "size",
    ]
    private static let cursorNames: [String] = [
        "cursor", "page_token", "pageToken", "next_token", "nextToken", "continue", "after", "marker", "page",
    ]
    private static let cursorPaths: [String] = [
        "next_cursor", "nextCursor", "next_page_token", "nextPageToken", "next_token", "nextToken", "next_page",
        "metadata.continue", "meta.next_cursor", "meta.next_token", "response_metadata.next_cursor",
        "pagination.next_cursor",
    ]
    private static let linkPaths: [String] = [
        "next", "next_url", "next_page_url", "nextLink", "links.next", "_links.next.href",
    ]
    /// Names that say most about a row, in the order of their columns.
    private static let tellingNames: [String] = [
        "id", "number", "metadata.name", "name", "names", "login", "username", "title", "email", "amount", "currency",
        "status",
        "state", "type", "image", "created", "created_at", "metadata.namespace", "description", "url",
    ]

    private let operation: Operation
    private let response: Element
    private let schema: Schema
    private let isJSON: Bool

    init(_ operation: Operation) {
        let responses = operation.element["responses"]
        let status = responses.json.members.map(\.key).filter { $0.hasPrefix("2") }.min() ?? "default"
        self.operation = operation
        response = responses[status]
        let produces = [operation.element, response.description.root].lazy.map { $0.json["produces"].texts }.first {
            !$0.isEmpty
        }
        let mediaType = Operation.preferred(among: produces ?? response["content"].json.members.map(\.key))
        schema = Schema(
            response.description.isSwagger ? response["schema"] : response["content"][mediaType ?? ""]["schema"])
        // Without a schema that says otherwise, the answer may be anything, and is read as JSON only if it is.
        isJSON =
            ["object", "array"].contains(schema.type) && mediaType.map { $0.contains("json") || $0 == "*/*" } != false
    }

    func add(to command: inout Entries) {
        command.add("response", text: !isJSON ? "text" : schema.type == "array" ? "list" : nil)
        let path = schema.type == "array" ? nil : Self.rowsPath(in: schema)
        guard let row = (path.flatMap(schema.property) ?? schema).items else { return }
        let paging = operation.method == "get" ? paging(row: row) : nil
        command.add("rows", text: path)
        // Beside a link to the next page, `count` is the total; elsewhere it may be the size of the page.
        command.add(
            "total",
            text: first(of: Self.totalNames + (paging?["style"].text == "link" ? ["count"] : []), type: "integer"))
        command.add("columns", JSON(array: Self.columns(of: row).map { JSON($0) }))
        command.add("paging", paging)
    }

    /// An object is an envelope if it has one list of objects and little but bookkeeping beside it.
    private static func rowsPath(in schema: Schema, depth: Int = 0) -> String? {
        let properties = schema.properties
        guard properties.count <= 12, !properties.contains(where: { ["id", "name"].contains($0.name.lowercased()) })
        else { return nil }
        let lists = properties.filter { !["errors", "warnings", "links", "_links"].contains($0.name) }
            .filter { Schema($0.element).items.map { $0.type == "object" || $0.type == nil } == true }.map(\.name)
        if let usual = lists.first(where: rowNames.contains) { return usual }
        let objects = properties.filter { Schema($0.element).type == "object" }
        let others = properties.map(\.name).filter { !lists.contains($0) }
        if lists.count == 1, others.count(where: isBookkeeping) * 2 >= others.count {
            return JSONPath.text(of: lists[0], under: "")
        }
        guard lists.isEmpty, depth == 0,
            let inner = objects.first(where: { (rowNames + ["response", "result"]).contains($0.name) })
        else { return nil }
        return rowsPath(in: Schema(inner.element), depth: 1).map { inner.name + "." + $0 }
    }

    private static func isBookkeeping(_ name: String) -> Bool {
        name.kebabCased.split(separator: "-").contains { bookkeepingWords.contains(String($0)) }
    }

    private static func columns(of row: Schema) -> [String] {
        let plain = row.properties.filter { _, element in
            let schema = Schema(element)
            // A property with one possible value says nothing about a row.
            return ["string", "integer", "number", "boolean"].contains(schema.items?.type ?? schema.type)
                && schema.values.count != 1
        }.map(\.name)
        let telling = tellingNames.compactMap { name in
            name.contains(".") ? row.property(name).map { _ in name } : plain.first { $0.lowercased() == name }
        }
        let others = plain.filter { !telling.contains($0) }.map { JSONPath.text(of: $0, under: "") }
        return Array((telling + others.prefix(max(5 - telling.count, 0))).prefix(6))
    }

    private func paging(row: Schema) -> JSON? {
        var paging = Entries()
        func count(_ style: String, _ input: Input, usually first: Int) {
            paging.add("style", text: style)
            paging.add("parameter", text: input.name)
            let stated = [input.schema["default"].int, input.schema["minimum"].int].compactMap(\.self).first {
                (0...1).contains($0)
            }
            paging.add("first", JSON(stated ?? first))
        }
        let more = first(of: ["has_more", "hasMore"], type: "boolean")
        if let cursor = query(Self.cursorNames, type: "string"), let next = first(of: Self.cursorPaths, type: "string")
        {
            for (key, value) in [("style", "cursor"), ("parameter", cursor.name), ("next", next), ("more", more)] {
                paging.add(key, text: value)
            }
        } else if let cursor = query(["starting_after", "after"], type: "string"), more != nil,
            row.properties.contains(where: { $0.name == "id" })
        {
            for (key, value) in [("style", "cursor"), ("parameter", cursor.name), ("last", "id"), ("more", more)] {
                paging.add(key, text: value)
            }
        } else if case let next = first(of: Self.linkPaths, type: "string"),
            next != nil || !response["headers"]["Link"].json.isEmpty
        {
            paging.add("style", text: "link")
            paging.add("next", text: next)
        } else if let page = query(["page", "page_number", "pageNumber"], type: "integer") {
            count("page", page, usually: 1)
        } else if let offset = query(["offset", "skip"], type: "integer") {
            count("offset", offset, usually: 0)
        } else {
            return nil
        }
        if let size = query(Self.sizeNames, type: "integer") {
            paging.add("size", text: size.name)
            for (key, keyword) in [("usual", "default"), ("largest", "maximum")] {
                paging.add(key, size.schema[keyword].int.flatMap { (1...10_000).contains($0) ? JSON($0) : nil })
            }
        }
        return paging.json
    }

    private func first(of paths: [String], type: String) -> String? {
        paths.first { schema.property($0)?.type == type }
    }

    private func query(_ names: [String], type: String) -> Input? {
        names.lazy.compactMap { name in
            operation.inputs.first { $0.name == name && $0.location == "query" && $0.type == type }
        }.first
    }
}
