import Endpoints
import Failures
import Formats
import JSON
import ModuleKit
import Rows
import Text

/// Finds the rows, the next page and the errors in a GraphQL answer.
struct GraphQLAnswer: Sendable {
    /// A list, and the object that holds it, which may tell of its pages.
    private typealias List = (rows: [JSON], holder: JSON)

    private static let totalNames: [String] = [
        "totalCount", "issueCount", "repositoryCount", "userCount", "discussionCount",
    ]

    let rowsPath: JSONPath?
    /// The variable that takes the end of a page, if the query has one.
    let cursorName: String?
    let goesBack: Bool
    /// Whether a cursor was typed, so that the list's count is not that of the rows to come.
    let startsLater: Bool
    let isMutation: Bool

    func page(of answer: JSON, in response: Response) throws -> Page<JSON> {
        let data = answer["data"]
        // A mutation reports what it refused within its own result.
        let refused =
            isMutation
            ? data.members.flatMap(\.value.members).filter { Self.namesErrors($0.key) }.flatMap(\.value.elements) : []
        let errors = (answer["errors"].elements + refused).map(Self.words).distinct()
        guard data.kind == .object else {
            guard !errors.isEmpty else { throw MissingEnvelope("`data`") }
            throw ResponseError(response, kind: .refused, message: errors.joined(separator: "; "))
        }
        var page: Page<JSON>
        if let rowsPath {
            let list = list(at: rowsPath, in: data) ?? list(at: rowsPath, in: answer)
            guard list != nil || !errors.isEmpty else { throw Failure(FormatProblem.noRows(at: rowsPath.description)) }
            page = list.map(self.page) ?? Page([])
        } else {
            let lists = Self.lists(in: data).filter { !(isMutation && Self.namesErrors($0.path)) }
            page = lists.first.map { self.page(of: $0.list) } ?? Page(record: data)
            if lists.count > 1 {
                page.note = "these are the rows of \(lists[0].path) only; rows=\(lists[1].path) picks the next list"
            }
        }
        if let inner = page.rows.lazy.compactMap({ Self.unfinishedConnection(in: $0) }).first {
            let words = "`\(inner)` has more than a row holds; only the outer list is paged"
            page.note = [page.note, words].joinedIfAny("; ")
        }
        page.errors = errors
        return page
    }

    private static func namesErrors(_ key: String) -> Bool { key.lowercased().hasSuffix("errors") }

    private static func words(of error: JSON) -> String {
        let place = (error.member("path") ?? error["field"]).elements.map(\.plainText).joinedIfAny(".")
        return (error["message"].text ?? error.plainText) + (place.map { " (at \($0))" } ?? "")
    }

    private func page(of list: List) -> Page<JSON> {
        var page = Page(
            list.rows, total: startsLater ? nil : Self.totalNames.lazy.compactMap { list.holder[$0].int }.first)
        let info = list.holder["pageInfo"]
        page.hasMore = info[goesBack ? "hasPreviousPage" : "hasNextPage"].bool
        page.isUndescribed = page.hasMore == nil
        if page.hasMore != false, !list.rows.isEmpty || page.hasMore == true, let cursorName,
            let end = info[goesBack ? "startCursor" : "endCursor"].scalar
        {
            page.nextCursor = PageCursor(arguments: [cursorName: end])
        }
        if page.hasMore != nil {
            // All that `pageInfo` and the counts say has been read, so the pager is not shown them.
            page.rows = JSON(array: list.rows).elements
            page.envelope = JSON(object: [])
        }
        return page
    }

    /// The path may lead to a connection, into one, to a plain list or to one object.
    private func list(at path: JSONPath, in json: JSON) -> List? {
        guard let value = path.value(in: json) else { return nil }
        if let connection = Self.connection(value) { return connection }
        let steps = path.description.split(separator: ".").dropLast()
        let holder = steps.isEmpty ? json : json[path: JSONPath(steps.joined(separator: "."))]
        return (try? json.rows(at: path)).map { ($0.map { $0.member("node") ?? $0 }, holder) }
    }

    /// The key of a connection within a row that has a next page.
    private static func unfinishedConnection(in json: JSON) -> String? {
        for element in json.elements { if let key = unfinishedConnection(in: element) { return key } }
        for (key, value) in json.members {
            if value["pageInfo"]["hasNextPage"].bool == true { return key }
            if let inner = unfinishedConnection(in: value) { return inner }
        }
        return nil
    }

    private static func connection(_ json: JSON) -> List? {
        if json["nodes"].kind == .array { return (json["nodes"].elements, json) }
        return json["edges"].kind == .array ? (json["edges"].elements.map(node), json) : nil
    }

    /// What was asked of the edge itself, such as `starredAt`, stays beside the node's fields.
    private static func node(of edge: JSON) -> JSON {
        guard let node = edge.member("node"), node.kind == .object else { return edge.member("node") ?? edge }
        let own = edge.members.filter { $0.key != "node" && $0.key != "cursor" && node.member($0.key) == nil }
        return own.isEmpty ? node : JSON(object: (node.members + own).map { ($0.key, $0.value) })
    }

    /// Every list that is not inside another, in the order of the query.
    private static func lists(in json: JSON, under prefix: String = "") -> [(path: String, list: List)] {
        json.members.flatMap { key, value -> [(path: String, list: List)] in
            if value.kind == .array { return [(prefix + key, (value.elements, json))] }
            return connection(value).map { [(prefix + key, $0)] } ?? lists(in: value, under: prefix + key + ".")
        }
    }
}
