import JSON
import Language
import ModuleKit
import Text

/// Numbered rows and their columns. Rows point into their response, so reshaping them copies no JSON.
struct Results {
    /// Stands for the bytes that rows keep alive.
    final class Source {
        let bytes: Int

        init(bytes: Int) { self.bytes = bytes }
    }

    /// What `next` can do.
    enum Sequel {
        case none
        indirect case pages(Pager)
        /// The rows are no longer the API's, because of this verb.
        case reshaped(by: String)
    }

    /// The API has more rows than were fetched.
    struct Shortfall {
        let fetched: Int
        let total: Int?
        /// Whether it will not give them.
        let isCapped: Bool

        /// `10 of 41`, or `10 rows`.
        var extent: String { total.map { "\(fetched.grouped) of \($0.grouped)" } ?? fetched.counted("row") }
    }

    var rows: [any Model]
    /// The command's own columns. With none, every key is a column.
    var ownColumns: [JSONPath] = []
    var chosenColumns: [JSONPath]?
    /// Paths that are valid even when no row has them.
    var declaredPaths: [JSONPath] = []
    var isRecord: Bool = false
    /// A spreadsheet's header is matched in any letter case.
    var ignoresCase: Bool = false
    var sequel: Sequel = .none
    var shortfall: Shortfall?
    var source: Source?

    init(_ rows: [any Model], columns: [JSONPath] = []) {
        self.rows = rows
        ownColumns = columns
    }

    init(records: [JSON], columns: [JSONPath] = []) { self.init(records.map(Record.init), columns: columns) }

    var isReshaped: Bool { if case .reshaped = sequel { true } else { false } }

    var columns: [JSONPath] { chosenColumns ?? (ownColumns.isEmpty ? allKeys : ownColumns) }

    /// Other rows under the same columns.
    func reshaped(_ rows: [any Model], by verb: String) -> Results {
        var results = self
        // With no rows left, there would be no keys to make a header from.
        if rows.isEmpty, ownColumns.isEmpty { results.ownColumns = allKeys }
        results.rows = rows
        results.isRecord = false
        results.sequel = .reshaped(by: verb)
        return results
    }

    func row(_ number: Int, at span: Span?) throws -> any Model {
        guard number < 1 || number > rows.count else { return rows[number - 1] }
        let extent =
            rows.isEmpty
            ? "there are no rows" : rows.count == 1 ? "the only row is 1" : "the rows are 1 to \(rows.count)"
        let advice: String? = if case .pages = sequel, number > 0 { "`next` fetches more." } else { nil }
        throw Failure.mistake(
            "there is no row \(number == .max ? "so far down" : "\(number)"); \(extent)", at: span, advice: advice)
    }

    /// A path that some row has or the command declares. Any path will do where there are no rows.
    func path(_ text: String, at span: Span?) throws -> JSONPath {
        let path = JSONPath(text)
        if rows.contains(where: { path.value(in: $0.json) != nil }) { return path }
        let declared = (ownColumns + declaredPaths).map(\.description)
        if declared.contains(where: { $0 == text || $0.hasPrefix(text + ".") }) { return path }
        if ignoresCase, let name = declared.matching(text) { return JSONPath(key: name) }
        let unindexed = text.replacing(/\[\d+\]/, with: "")
        guard !rows.isEmpty, !declared.contains(unindexed) else { return path }
        // What a declared object would hold cannot be known while no row has the object.
        let parents = declared.filter { unindexed.hasPrefix($0 + ".") }.map { JSONPath($0) }
        if parents.contains(where: { parent in rows.allSatisfy { $0.json[path: parent].isEmpty } }) { return path }
        throw unknownPath(text, at: span)
    }

    func path(_ operand: Operand) throws -> JSONPath { try path(operand.text, at: operand.span) }

    private func unknownPath(_ text: String, at span: Span?) -> Failure {
        let message = "no row has `\(text)`"
        guard !text.contains(",") else { return .mistake(message, at: span, advice: "Put spaces between paths.") }
        let known = PathCatalog(sampling: rows).entries.map(\.path) + (ownColumns + declaredPaths).map(\.description)
        let suggestion = known.nearest(to: text, preferring: columns.map(\.description))
        return .mistake(
            message, at: span, suggestion: suggestion, advice: suggestion == nil ? "`fields` lists the paths." : nil)
    }

    private var allKeys: [JSONPath] {
        var seen: Set<String> = []
        return rows.flatMap { row in
            let keys = row.json.kind == .object ? row.json.members.map(\.key) : [JSONPath.wholeRow.description]
            return keys.filter { seen.insert($0).inserted }.map(JSONPath.init(key:))
        }
    }
}
