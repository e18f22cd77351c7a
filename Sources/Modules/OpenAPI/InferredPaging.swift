import JSON
import ModuleKit
import Rows

/// A manifest's `paging`, from the names of an operation's parameters and of its answer's fields.
struct InferredPaging {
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

    /// What the description does not settle, a phrase each.
    private(set) var guesses: [String] = []
    private var entries: Entries = .init()
    private let operation: Operation

    /// Empty if the operation does not page.
    var json: JSON { entries.json }

    init(of operation: Operation, response: Element, schema: Schema, row: Schema) {
        self.operation = operation
        guard operation.method == "get" else { return }
        let more = schema.first(of: ["has_more", "hasMore"], type: "boolean")
        let link = schema.first(of: Self.linkPaths, type: "string")
        if let cursor = query(Self.cursorNames, type: "string"),
            let next = schema.first(of: Self.cursorPaths, type: "string")
        {
            add(["style": "cursor", "parameter": cursor.name, "next": next, "more": more])
        } else if let cursor = query(["starting_after", "after"], type: "string"), more != nil,
            row.properties.contains(where: { $0.name == "id" })
        {
            add(["style": "cursor", "parameter": cursor.name, "last": "id", "more": more])
        } else if link != nil || !response["headers"]["Link"].json.isEmpty {
            add(["style": "link", "next": link])
        } else if let page = query(["page", "page_number", "pageNumber"], type: "integer") {
            let first = Self.start(of: page)
            add(["style": "page", "parameter": page.name])
            entries.add("first", JSON(first ?? 1))
            if first == nil {
                guesses.append("where pages start; if that is 0, change `first: 1`, or --all skips a page")
            }
        } else if let offset = query(["offset", "skip", "startAt", "startIndex"], type: "integer") {
            add(["style": "offset", "parameter": offset.name])
            // SCIM counts from 1.
            entries.add("first", JSON(Self.start(of: offset) ?? (offset.name == "startIndex" ? 1 : 0)))
        } else {
            return
        }
        guard let size = query(Self.sizeNames, type: "integer") else { return }
        entries.add("size", text: size.name)
        for (key, keyword) in [("usual", "default"), ("largest", "maximum")] {
            entries.add(key, size.schema[keyword].int.flatMap { (1...10_000).contains($0) ? JSON($0) : nil })
        }
    }

    private mutating func add(_ texts: KeyValuePairs<String, String?>) {
        for (key, text) in texts { entries.add(key, text: text) }
    }

    private func query(_ names: [String], type: String) -> Input? {
        names.lazy.compactMap { name in
            operation.inputs.first { $0.name == name && $0.location == "query" && $0.type == type }
        }.first
    }

    /// Whether a parameter counts from 0 or from 1, by its schema or else by its words.
    private static func start(of input: Input) -> Int? {
        let stated = [input.schema["default"].int, input.schema["minimum"].int].compactMap(\.self)
        if let first = stated.first(where: (0...1).contains) { return first }
        let words = (input.summary ?? input.schema["description"].text ?? "").kebabCased + "-"
        return [(0, "zero"), (1, "one")].first { digit, name in
            [
                "\(name)-based", "\(digit)-based", "\(name)-indexed", "\(digit)-indexed", "at-\(digit)-",
                "from-\(digit)-",
            ]
            .contains { words.contains($0) }
        }?.0
    }
}
