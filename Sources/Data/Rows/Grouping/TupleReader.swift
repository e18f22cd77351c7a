import Failures
import JSON
import Text
import Values

/// Reads several columns of a row together, once for each element of the arrays that they reach.
///
/// Paths that lead through the same array stay in step: `items.sku` and `items.price` give each item's own pair.
package struct TupleReader {
    private let columns: [Column]
    /// The starts that two or more of the paths share, the shortest first.
    private let sharedStarts: [JSONPath]
    private let endsInValue: Bool
    /// Used again for every row, which spares each an allocation.
    private var lone: [JSON]

    /// With `endsInValue`, the last column is what is totalled, and the others are the keys of its group.
    /// An empty array gives no tuple, but counts as null in the place of that value.
    package init(_ columns: [Column], endsInValue: Bool = false) {
        self.columns = columns
        self.endsInValue = endsInValue
        lone = columns.map { _ in .null }
        let starts = columns.flatMap { column in
            (column.path.keys ?? []).reduce(into: [String]()) { $0.append(JSONPath.text(of: $1, under: $0.last ?? "")) }
        }
        let shared = starts.distinct().filter { start in starts.count { $0 == start } > 1 }
        sharedStarts = shared.sorted { $0.count < $1.count }.map { JSONPath($0) }
    }

    /// A missing value counts as null.
    package mutating func forEachTuple(in row: JSON, _ visit: ([JSON]) throws -> Void) throws {
        if readLoneCells(of: row) { return try visit(lone) }
        let tuples = try tuples(in: row)
        // A row's own value counts once in a group, however often an array has that key.
        let hasOwnValue = endsInValue && columns.last?.lone(in: row) != nil
        try (hasOwnValue ? tuples.distinct(by: key) : tuples).forEach(visit)
    }

    /// Returns whether each column has one value.
    private mutating func readLoneCells(of row: JSON) -> Bool {
        for position in columns.indices {
            guard let cell = columns[position].lone(in: row) else { return false }
            lone[position] = cell
        }
        return true
    }

    private func tuples(in row: JSON) throws -> [[JSON]] {
        for start in sharedStarts {
            guard let array = start.plainValue(in: row), array.kind == .array else { continue }
            return try array.elements.compactMap { start.replacingValue(in: row, with: $0) }.flatMap(tuples)
        }
        let lists = columns.indices.map { values(at: $0, in: row) }
        try refuseValuesCrossedWithKeys(lists)
        return lists.reduce([[]]) { tuples, values in tuples.flatMap { tuple in values.map { tuple + [$0] } } }
    }

    private func values(at position: Int, in row: JSON) -> [JSON] {
        var values: [JSON] = []
        columns[position].forEachValue(in: row) { values.append($0) }
        let isValue = endsInValue && position == columns.count - 1
        let isMissing = values.isEmpty && !columns[position].path.reachesArray(in: row)
        return values.isEmpty && (isValue || isMissing) ? [.null] : values
    }

    /// Nothing says which value of one array belongs to which key of another.
    private func refuseValuesCrossedWithKeys(_ lists: [[JSON]]) throws {
        guard endsInValue, let value = columns.last, lists[lists.count - 1].count > 1,
            let crossed = lists.dropLast().firstIndex(where: { $0.count > 1 })
        else { return }
        throw Failure(RowProblem.crossedLists(value.path.description, columns[crossed].path.description))
    }

    private func key(of tuple: [JSON]) -> [UInt8] {
        zip(columns, tuple).reduce(into: []) { key, part in
            part.0.appendKey(of: part.1, to: &key)
            key.endKeyPart()
        }
    }
}
