import JSON
import Platform
import Rows
import Text

/// What a query needs of one table's rows: the cells of the paths that it names.
package struct GatheredRows: Sendable {
    package let name: String
    let count: Int
    /// The first rows, under the schema of all.
    package let sample: Batch
    /// The columns of `*`, and the others by their paths as the query spells them.
    let starred: [SettledColumn]
    let mentioned: [String: SettledColumn]
    /// A cell for each row.
    let cells: [JSONPath: Cells]
}

extension GatheredRows {
    /// One batch, whose columns a stream has settled.
    init(_ batch: Batch, named name: String, columns: [String: SettledColumn]) {
        // To SQL, an array in a sheet's cell is text.
        let cells = columns.values.distinct(by: \.path).map { column in
            let values = column.values(in: batch)
            return (column.path, values.hasLists ? CellReader([column.path]).lists(of: batch.rows)[0] : values.cells)
        }
        self.init(
            name: name, count: batch.rows.count, sample: batch, starred: [], mentioned: columns,
            cells: Dictionary(uniqueKeysWithValues: cells))
    }
}

/// Takes from batch after batch what a query needs, so that the rows themselves can be let go.
package final class RowGatherer {
    private var mentioned: [String: Column]
    private let hasStar: Bool
    private let makeColumn: (JSONPath) -> Column
    private var starred: [Column] = []
    private var keys: KeyUnion = .init()
    private var sample: Batch = .init([])
    private var cells: [JSONPath: Cells] = [:]
    private var count: Int = 0

    init(mentioned: [String: Column], hasStar: Bool, makeColumn: @escaping (JSONPath) -> Column) {
        self.mentioned = mentioned
        self.hasStar = hasStar
        self.makeColumn = makeColumn
    }

    private var columns: [Column] { starred + mentioned.values }

    package func gather(_ rows: RowStream, named name: String) async throws -> GatheredRows {
        try await rows.scanInParallel(prepare) { add($0.lists, at: $0.paths, rowCount: $0.rowCount) }
        return finish(named: name)
    }

    /// For a caller that cannot await.
    package func gather(_ batch: Batch, named name: String) throws -> GatheredRows {
        let part = try prepare(batch)()
        add(part.lists, at: part.paths, rowCount: part.rowCount)
        return finish(named: name)
    }

    private func prepare(_ batch: Batch) throws -> @Sendable () -> (paths: [JSONPath], lists: [Cells], rowCount: Int) {
        if hasStar {
            if batch.schema.chosenColumns == nil { keys.add(batch.rows) }
            starred += (batch.schema.chosenColumns ?? keys.paths).dropFirst(starred.count).map(makeColumn)
            try RowTable.checkRoom(forColumns: starred.count)
        }
        preferExactSpellings(in: batch)
        for column in columns { column.findPath(in: batch) }
        sample.append(sample.rows.isEmpty ? batch : Batch([], schema: batch.schema))
        let paths = columns.filter(\.isKnown).map(\.path).distinct()
        // This batch's cells are copied once, and a new path has null for every earlier row.
        let added = paths.count * batch.rows.count * 2 + (paths.count - cells.count) * count
        try MemoryBudget.check(addingIfLarge: added * Cells.cellSize)
        return { (paths, CellReader(paths).lists(of: batch.rows), batch.rows.count) }
    }

    /// A path in another letter case stands in only until some row has it as it was typed.
    private func preferExactSpellings(in batch: Batch) {
        for (spelling, column) in mentioned where column.path.description != spelling {
            let exact = JSONPath(spelling)
            if batch.rows.contains(where: { exact.isFound(in: $0.json) }) { mentioned[spelling] = makeColumn(exact) }
        }
    }

    private func add(_ lists: [Cells], at paths: [JSONPath], rowCount: Int) {
        for (path, list) in zip(paths, lists) { cells(at: path).append(contentsOf: list) }
        count += rowCount
    }

    private func finish(named name: String) -> GatheredRows {
        // With no rows, the columns are those that the schema has.
        if count == 0, hasStar { starred = sample.columns.map(makeColumn) }
        for column in columns { column.look(at: cells(at: column.path), from: sample.schema.sources) }
        return GatheredRows(
            name: name, count: count, sample: sample, starred: starred.map(\.current),
            mentioned: mentioned.mapValues(\.current), cells: cells)
    }

    /// Rows that came before any had the path have null.
    private func cells(at path: JSONPath) -> Cells {
        let list = cells[path] ?? Cells()
        cells[path] = list
        while list.count < count { list.append(Cell.null) }
        return list
    }
}

extension CellReader {
    /// For each column, the cells of all these rows.
    fileprivate func lists(of rows: [Row]) -> [Cells] {
        let lists = columns.map { _ in Cells(expectedCount: rows.count) }
        for position in rows.indices { forEachCell(of: rows[position].json) { lists[$0].append($1) } }
        return lists
    }
}
