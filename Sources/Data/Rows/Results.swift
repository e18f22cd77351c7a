import Failures
import JSON
import ModuleKit
import Text

/// Rows and their columns: all that a line gave, or one page of that on its way between stages.
///
/// Rows point into the bytes that they were parsed from, so reshaping them copies no JSON.
package struct Results: Sendable {
    /// The size of the bytes that rows keep in memory. Results that were made from each other share one.
    package final class Footprint: Sendable {
        package let bytes: Int

        package init(bytes: Int) { self.bytes = bytes }
    }

    /// What `next` can do.
    package enum Continuation: Sendable {
        case none
        case pages(any PageBookmark)
        /// The rows are no longer the API's, because of this verb.
        case reshaped(by: String)
        /// The rows are the API's own, but `fields` has named columns that a next page would lack.
        case renamed
    }

    /// The API has more rows than were fetched.
    package struct Shortfall: Sendable {
        package let fetched: Int
        package let total: Int?
        /// Whether `--all` cannot fetch them either.
        package let isOutOfReach: Bool
        /// Whether the user asked for no more, by `--limit`.
        package var isByLimit: Bool = false

        package init(fetched: Int, total: Int?, isOutOfReach: Bool) {
            self.fetched = fetched
            self.total = total
            self.isOutOfReach = isOutOfReach
        }

        /// `10 of 41 rows`, or `10 rows`.
        package var extent: String {
            total.map { "\(fetched.grouped) of \($0.counted("row"))" } ?? fetched.counted("row")
        }
    }

    package var rows: [any Model]
    /// The columns that a command or a file's header declares. With none, every key is a column.
    package var ownColumns: [JSONPath] = []
    /// The columns that `fields` chose.
    package var chosenColumns: [JSONPath]?
    /// Paths that are valid even when no row has them.
    package var declaredPaths: [JSONPath] = []
    /// The keys of rows that were all filtered out, from which a header can still be made.
    package var formerKeys: [JSONPath] = []
    package var isRecord: Bool = false
    /// A spreadsheet's header is matched in any letter case.
    package var ignoresCase: Bool = false
    /// The command or the file that the rows came from.
    package var origin: String?
    package var continuation: Continuation = .none
    package var shortfall: Shortfall?
    package var footprint: Footprint?
    /// Whether no page follows this one in its stream.
    package var isLast: Bool = true
    /// Whether the rows come as a server has them, perhaps without end, and so must be shown without waiting.
    package var isLive: Bool = false

    package init(_ rows: [any Model], columns: [JSONPath] = []) {
        self.rows = rows
        ownColumns = columns
    }

    package init(records: [JSON], columns: [JSONPath] = []) { self.init(records.map { Record($0) }, columns: columns) }

    package var isReshaped: Bool { if case .reshaped = continuation { true } else { false } }
    package var isRenamed: Bool { if case .renamed = continuation { true } else { false } }
    package var hasMorePages: Bool { if case .pages = continuation { true } else { false } }

    /// The columns, if they do not depend on which rows there are.
    package var fixedColumns: [JSONPath]? { chosenColumns ?? (ownColumns.isEmpty ? nil : ownColumns) }

    package var columns: [JSONPath] { fixedColumns ?? (rows.isEmpty ? formerKeys : allKeys) }

    /// Every key that a row has, in the order first seen.
    package var allKeys: [JSONPath] {
        var keys = KeyUnion()
        keys.add(rows)
        return keys.paths
    }

    /// Other rows under the same columns.
    package func reshaped(_ rows: [any Model], by verb: String) -> Results {
        var results = self
        if rows.isEmpty, fixedColumns == nil, !self.rows.isEmpty {
            var keys = KeyUnion()
            keys.add(self.rows)
            results.formerKeys = keys.paths
        }
        results.rows = rows
        results.isRecord = false
        results.continuation = .reshaped(by: verb)
        return results
    }

    /// Rows that a verb made out of these, such as totals, with columns of their own.
    package func summarized(as records: [JSON], columns: [String], by verb: String) -> Results {
        var results = Results(records: records, columns: columns.map(JSONPath.init(key:)))
        results.origin = origin
        results.continuation = .reshaped(by: verb)
        return results
    }

    /// Shows a field that has been added to the rows.
    package mutating func addColumn(_ name: String) {
        let column = JSONPath(key: name)
        func isMissing(from paths: [JSONPath]) -> Bool { !paths.contains { $0.description == name } }
        if chosenColumns.map(isMissing) == true { chosenColumns?.append(column) }
        if !ownColumns.isEmpty, isMissing(from: ownColumns) { ownColumns.append(column) }
        if !formerKeys.isEmpty, isMissing(from: formerKeys) { formerKeys.append(column) }
        declaredPaths.append(column)
    }

    /// Adds the page that follows. What it says about the end of the rows replaces what was known.
    package mutating func append(_ page: Results) {
        var joined = page
        joined.rows = exchange(&rows, with: [])
        joined.isRecord = joined.rows.isEmpty ? page.isRecord : isRecord && page.rows.isEmpty
        joined.rows += page.rows
        if !formerKeys.isEmpty { joined.formerKeys = formerKeys }
        if let footprint, footprint !== page.footprint {
            joined.footprint = Footprint(bytes: footprint.bytes + (page.footprint?.bytes ?? 0))
        }
        self = joined
    }

    /// The row with this number, from 1.
    package func row(_ number: Int, at span: Span?) throws -> any Model {
        guard number < 1 || number > rows.count else { return rows[number - 1] }
        throw Failure(RowProblem.noSuchRow(number, count: rows.count, hasMore: hasMorePages), at: span)
    }
}

/// Where a request's pages go on. Rows only carry it; the runtime knows what is in it.
package protocol PageBookmark: Sendable {}

extension Optional<Results> {
    /// Adds a page to the pages so far, of which there may be none.
    package mutating func append(_ page: Results) {
        if self?.append(page) == nil { self = page }
    }
}
