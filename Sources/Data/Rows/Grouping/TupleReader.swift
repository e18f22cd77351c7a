import Failures
import JSON
import Platform
import Text
import Time
import Values

/// Reads several columns of a row together, once for each element of the arrays that they reach.
///
/// Paths that lead through the same array stay in step: `items.sku` and `items.price` give each item's own pair.
package struct TupleReader: Sendable {
    /// Tuples while they are collected.
    private typealias Found = (columns: [Cells], rows: [Int])

    /// So many rows are copied at once for each element of an array that paths share.
    private static let unnestedAtOnce: Int = 64

    private let keys: [SettledColumn]
    private let value: SettledColumn?
    /// Those of earlier batches, for naming a row in a mistake.
    private let rowsBefore: Int

    /// - Parameter value: What is totalled, which comes last in a tuple. An empty array gives no tuple, but counts as
    ///   null in the place of this value.
    package init(keys: [Column], value: Column? = nil, rowsBefore: Int = 0) {
        self.keys = keys.map(\.current)
        self.value = value?.current
        self.rowsBefore = rowsBefore
    }

    private var columns: [SettledColumn] { keys + [value].compactMap(\.self) }

    /// The starts that two or more of the paths share, the shortest first.
    private var sharedStarts: [JSONPath] {
        let starts = columns.flatMap { column in
            (column.path.keys ?? []).reduce(into: [String]()) { $0.append(JSONPath.text(of: $1, under: $0.last ?? "")) }
        }
        let shared = starts.distinct().filter { start in starts.count { $0 == start } > 1 }
        return shared.sorted { $0.count < $1.count }.map { JSONPath($0) }
    }

    /// A missing value counts as null.
    package func tuples(in batch: Batch) throws -> Tuples {
        let values = columns.map { $0.values(in: batch) }
        guard values.contains(where: \.hasLists) else {
            return Tuples(columns: values.map(\.cells), rows: Array(batch.rows.indices), keyedBy: keys)
        }
        var found: Found = (values.map { Cells(expectedCount: $0.cells.count) }, [])
        if case let starts = sharedStarts, !starts.isEmpty {
            try addTuples(of: batch.rows, unnestedAt: starts, to: &found)
        } else {
            try addCombinations(of: values, owners: Array(batch.rows.indices), to: &found)
        }
        let tuples = Tuples(columns: found.columns, rows: found.rows, keyedBy: keys)
        guard value != nil, let totalled = values.last else { return tuples }
        return withoutRepeats(tuples) { totalled.lone(inRow: $0) != nil }
    }

    private func addTuples(of all: [Row], unnestedAt starts: [JSONPath], to found: inout Found) throws {
        for first in stride(from: 0, to: all.count, by: Self.unnestedAtOnce) {
            let part = all[first...].prefix(Self.unnestedAtOnce)
            var (rows, owners) = (part.map(\.json), Array(part.indices))
            for start in starts {
                while rows.contains(where: { start.plainValue(in: $0)?.kind == .array }) {
                    (rows, owners) = try unnest(rows, owners: owners, at: start)
                }
            }
            let unnested = Batch(records: rows)
            try addCombinations(of: columns.map { $0.values(in: unnested) }, owners: owners, to: &found)
        }
    }

    /// Each row once for every element of its array at a path, with the element in the array's place.
    private func unnest(_ rows: [JSON], owners: [Int], at path: JSONPath) throws -> ([JSON], owners: [Int]) {
        let builder = JSONBuilder(expectedSize: rows.count * 512)
        var newOwners: [Int] = []
        for (row, owner) in zip(rows, owners) {
            if let array = path.plainValue(in: row), array.kind == .array {
                newOwners += repeatElement(owner, count: builder.add(row, replacing: array, withEachOf: array))
            } else {
                builder.add(row)
                newOwners.append(owner)
            }
            try MemoryBudget.check(addingIfLarge: builder.size)
        }
        return (try builder.finish(), newOwners)
    }

    /// Adds, for each row, a tuple for every way to pick one of each column's values.
    private func addCombinations(of values: [ColumnValues], owners: [Int], to found: inout Found) throws {
        var counts = values.map { _ in 0 }
        for (row, owner) in owners.enumerated() {
            for column in counts.indices {
                counts[column] = max(values[column].positions(inRow: row).count, column == keys.count ? 1 : 0)
            }
            try refuseValuesCrossedWithKeys(counts, inRow: owner)
            let total = Int(min(counts.reduce(1) { $0 * Double($1) }, 1e12))
            try MemoryBudget.check(addingIfLarge: total * counts.count * 32)
            // The last column changes fastest, like the last digit of a number.
            var run = total
            for column in counts.indices where total > 0 {
                let (cells, positions) = (values[column].cells, values[column].positions(inRow: row))
                run = max(run / counts[column], 1)
                for tuple in 0..<total {
                    found.columns[column].append(
                        positions.isEmpty ? Cell.null : cells[positions.lowerBound + tuple / run % positions.count])
                }
            }
            for _ in 0..<total { found.rows.append(owner) }
        }
    }

    /// Nothing says which value of one array belongs to which key of another.
    private func refuseValuesCrossedWithKeys(_ counts: [Int], inRow row: Int) throws {
        guard counts.count > keys.count, counts[keys.count] > 1,
            let crossed = counts.dropLast().firstIndex(where: { $0 > 1 }), let value
        else { return }
        throw Failure(RowProblem.crossedLists(value.path.description, keys[crossed].path.description), at: value.span)
            .within(.row(rowsBefore + row + 1))
    }

    /// A row's own value counts once in a group, however often an array has that key.
    private func withoutRepeats(_ tuples: Tuples, hasOwnValue: (_ row: Int) -> Bool) -> Tuples {
        guard !keys.isEmpty, tuples.rows.contains(where: hasOwnValue) else { return tuples }
        var index = KeyIndex()
        let groups = index.insert(tuples.keys)
        var lastRows = [Int?](repeating: nil, count: index.count)
        var kept: Found = (tuples.columns.map { Cells(expectedCount: $0.count) }, [])
        for (tuple, row) in tuples.rows.enumerated() {
            guard exchange(&lastRows[groups[tuple]], with: row) != row || !hasOwnValue(row) else { continue }
            for column in kept.columns.indices { kept.columns[column].append(tuples.columns[column][tuple]) }
            kept.rows.append(row)
        }
        return Tuples(columns: kept.columns, rows: kept.rows, keyedBy: keys)
    }
}

extension RowStream {
    /// Shows the tuples of every batch to `visit`, with the reading of its value and the count of the rows before it.
    ///
    /// Returns what ``scan(_:)`` does.
    package func scanTuples(
        keys: [Column], value: Column? = nil, _ visit: (Tuples, _ reading: Reading, _ rowsBefore: Int) throws -> Void
    ) async throws -> Batch {
        var rowsSeen = 0
        return try await settling([value].compactMap(\.self) + keys).scanInParallel { batch in
            let (rowsBefore, reading) = (
                exchange(&rowsSeen, with: rowsSeen + batch.rows.count), value?.reading ?? Reading(zone: .utc)
            )
            let reader = TupleReader(keys: keys, value: value, rowsBefore: rowsBefore)
            return { (try reader.tuples(in: batch), reading, rowsBefore) }
        } then: {
            try visit($0.0, $0.1, $0.2)
        }
    }
}
