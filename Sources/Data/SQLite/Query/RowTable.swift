import Failures
import JSON
import Rows

/// Gathered rows as a table of SQL.
final class RowTable {
    /// SQLite's limit.
    static let columnLimit: Int = 2000

    let rows: GatheredRows
    private(set) var columns: [QueryColumn] = []
    /// The columns by the paths that the query has for them.
    private var byMention: [String: QueryColumn] = [:]
    private var takenNames: Set<String> = []

    init(_ rows: GatheredRows) { self.rows = rows }

    var name: String { rows.name }

    static func checkRoom(forColumns count: Int) throws {
        guard count < columnLimit else { throw Failure(SQLProblem.tooManyColumns(limit: columnLimit)) }
    }

    func column(for path: String) -> QueryColumn? { byMention[path] }

    /// Makes a path a column, unless it is one already.
    func add(_ source: SettledColumn, for mention: String, isHidden: Bool) throws {
        if let known = byMention[source.path.description], known.path == source.path {
            byMention[mention] = known
            return
        }
        try Self.checkRoom(forColumns: columns.count + 1)
        var name = source.path.description
        while !takenNames.insert(name.lowercased()).inserted { name += "_" }

        let column = try QueryColumn(source, named: name, isHidden: isHidden, cells: rows.cells[source.path] ?? Cells())
        columns.append(column)
        (byMention[mention], byMention[source.path.description]) = (column, column)
    }

    /// The number of the first row that has this text in a column, from 1.
    func firstRow(with text: String) -> Int? {
        (0..<rows.count).first { row in columns.contains { $0.cells[row].plainText == text } }.map { $0 + 1 }
    }
}
