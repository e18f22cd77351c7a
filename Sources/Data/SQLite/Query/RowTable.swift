import CSQLite
import Failures
import JSON
import ModuleKit
import Rows
import Text
import Values

/// Rows as a table of SQL, which copies none of them.
final class RowTable {
    /// SQLite's limit.
    static let columnLimit: Int = 2000

    let name: String
    let batch: Batch
    let rows: [JSON]
    private(set) var columns: [QueryColumn] = []
    /// The columns by the paths that the query has for them.
    private var byMention: [String: QueryColumn] = [:]
    private var takenNames: Set<String> = []

    init(_ batch: Batch, named name: String) {
        self.name = name
        self.batch = batch
        rows = batch.rows.map(\.json)
    }

    func column(for path: String) -> QueryColumn? { byMention[path] }

    /// Makes a path a column, unless it is one already.
    func add(_ source: Column, for mention: String, isHidden: Bool) throws {
        if let known = byMention[source.path.description], known.source.path == source.path {
            byMention[mention] = known
            return
        }
        guard columns.count < Self.columnLimit - 1 else {
            throw Failure(SQLProblem.tooManyColumns(limit: Self.columnLimit))
        }
        var name = source.path.description
        while !takenNames.insert(name.lowercased()).inserted { name += "_" }
        let column = try QueryColumn(source, named: name, isHidden: isHidden, in: rows)
        columns.append(column)
        (byMention[mention], byMention[source.path.description]) = (column, column)
    }

    /// The number of the first row that has this text in a column, from 1.
    func firstRow(with text: String) -> Int? {
        rows.firstIndex { row in columns.contains { row[path: $0.source.path].plainText == text } }.map { $0 + 1 }
    }
}
