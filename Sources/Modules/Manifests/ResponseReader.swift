import Endpoints
import Essentials
import Failures
import Formats
import JSON
import ModuleKit
import YAML

/// Finds a command's rows in a response.
struct ResponseReader: Sendable {
    enum Format: String, CaseIterable { case json, list, text, auto }

    static let keys: [String] = [
        "rows", "record", "total", "may_lack_rows", "transpose", "response", "error", "missing", "missing_if",
        "key_columns", "cell",
    ]

    /// The first that the answer has counts.
    private let rowsPaths: [RowsPath]
    private let keyColumns: [String]
    /// The one member of each cell that a row keeps.
    private let cellPath: JSONPath?
    /// Whether `paging: none` says that any sign of more is false.
    private let isOnePage: Bool
    private let recordPath: JSONPath?
    private let totalPath: JSONPath?
    private let errorPaths: [JSONPath]
    /// What to say when the answer is null, lacks its record, or has a value at one of the paths.
    private let missing: (message: String, paths: [JSONPath])?
    private let columns: [JSONPath]
    private let mayLackRows: Bool
    private let transposes: Bool
    private let format: Format
    private let paging: PagingDefinition?
    private let view: RowView

    init(_ section: Section, paging: PagingDefinition?, errorPath: JSONPath?) throws(DocumentError) {
        rowsPaths = try (section.texts("rows") ?? []).map(RowsPath.init)
        keyColumns = try section.texts("key_columns") ?? []
        cellPath = try section.path("cell")
        isOnePage = section["paging"]?.text == "none"
        recordPath = try section.path("record")
        totalPath = try section.path("total")
        columns = try section.paths("columns")
        mayLackRows = try section.flag("may_lack_rows") ?? false
        transposes = try section.flag("transpose") ?? false
        format = try section.choice("response") ?? .json
        view = try RowView(section)
        self.paging = paging
        errorPaths = try section.paths("error") + [errorPath].compactMap(\.self)
        let missingPaths = try section.paths("missing_if")
        missing = try (section.text("missing") ?? (missingPaths.isEmpty ? nil : "there is no such record")).map {
            ($0, missingPaths)
        }
    }

    func endpoint(_ bare: Request) -> Endpoint<Page<ManifestRow>> {
        var request = bare
        if format == .auto { request.delivery = .liveRows }
        return Endpoint(request, expecting: Int.min...) { response in
            try response.requireSuccess(errorPaths: errorPaths)
            // An empty body is no rows, except where a GET's 200 should have brought JSON.
            let needsBody = response.status == 200 && bare.method == .get && format != .text && !response.mayBeEmpty
            if response.body.isEmpty, !needsBody { return Page([]) }
            let decoded = format == .auto ? try response.decoded() : nil
            if let decoded, hasOwnRows(decoded) {
                if let missing, decoded.rows.isEmpty {
                    throw ResponseError(response, kind: .refused, message: missing.message)
                }
                return rows(of: try decoded.page(rowsAt: nil))
            }
            let json = try decoded?.whole ?? body(of: response)
            if let message = json.refusal(atAnyOf: errorPaths) ?? absence(in: json)
                ?? (errorPaths.isEmpty ? json.plainRefusal : nil)
            {
                throw ResponseError(response, kind: .refused, message: message)
            }
            var page = try page(in: json)
            page.envelope = json
            page.isUndescribed = recordPath == nil && (paging == nil || rowsPaths.isEmpty)
            page.hasMore = paging?.hasMore(in: json)
            page.total = totalPath.flatMap { json[path: $0].int }
            page.next = paging?.next(in: json, response: response, lastRow: page.rows.last)
            page.nextCursor = paging?.listedPages(in: json, response: response)
            return rows(of: page)
        }
    }

    private func rows(of found: Page<JSON>) -> Page<ManifestRow> {
        var page = found
        if isOnePage { (page.hasMore, page.isUndescribed, page.ignoresSigns) = (false, false, true) }
        return page.map { row in
            ManifestRow(
                json: cellPath.map { path in JSON(object: row.members.map { ($0, $1[path: path]) }) } ?? row, view: view
            )
        }
    }

    /// Whether the format itself gives the rows, as a table and a stream do, and a feed unless `rows` picks others.
    private func hasOwnRows(_ decoded: Decoded) -> Bool {
        guard let whole = decoded.whole else { return true }
        return !decoded.isRecord && whole.kind != .array && rowsPaths.isEmpty
    }

    private func absence(in json: JSON) -> String? {
        guard let missing else { return nil }
        let record = recordPath.map { json[path: $0] } ?? json
        return record.kind == .null || missing.paths.contains { json.refusal(at: $0) != nil } ? missing.message : nil
    }

    /// What is called text may be a picture or an archive, which `-o raw` can still save.
    private func body(of response: Response) throws -> JSON {
        do {
            return try response.json()
        } catch  where format == .text && response.headers["Content-Type"]?.hasPrefix("application/json") != true {
            return (try? response.text()).map { ["text": JSON($0)] }
                ?? ["type": JSON(response.headers["Content-Type"]), "bytes": JSON(response.body.count)]
        }
    }

    private func page(in json: JSON) throws -> Page<JSON> {
        if let recordPath {
            guard let record = recordPath.value(in: json) else { throw MissingEnvelope("`\(recordPath)`") }
            return Page(record: record)
        }
        guard let rowsPath = rowsPaths.first(where: { $0.isPresent(in: json) }) ?? rowsPaths.first else {
            if json.kind == .array || json.kind == .null { return Page(json.elements) }
            guard format != .list else {
                throw MissingEnvelope("a list" + (json.keyOfRows.map { "; the manifest may need `rows: \($0)`" } ?? ""))
            }
            var page = Page(record: json)
            if !columns.isEmpty, columns.allSatisfy({ $0.value(in: json) == nil }), let key = json.keyOfRows {
                page.note = "The answer has none of the columns; the manifest may need `rows: \(key)`."
            }
            return page
        }
        if json.kind == .object, !rowsPath.isPresent(in: json) {
            if mayLackRows { return Page([]) }
            if let key = json.keyOfRows { throw MissingEnvelope("rows at `\(rowsPath)`, but has some at `\(key)`") }
        }
        let rows = try rowsPath.rows(in: json, namingKeys: keyColumns)
        return Page(transposes ? rows.flatMap(Self.transposed) : rows)
    }

    /// Makes rows from an object that holds an array for each column.
    private static func transposed(_ table: JSON) -> [JSON] {
        let columns = table.members.map { (key: $0, cells: $1.elements) }
        return (0..<(columns.map(\.cells.count).max() ?? 0)).map { position in
            JSON(object: columns.map { ($0, $1.dropFirst(position).first ?? .null) })
        }
    }
}

extension Request.Delivery {
    /// Rows as they come, where the answer is a stream of them.
    package static let liveRows: Self = .live(mediaTypes: LiveFormats.mediaTypes, pagingHeaders: Pager.headerNames)
}
