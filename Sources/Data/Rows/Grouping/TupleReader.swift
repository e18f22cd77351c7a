import JSON
import Text

/// Reads several paths of a row together, once for each element of the arrays that they reach.
///
/// Paths that lead through the same array stay in step: `items.sku` and `items.price` give each item's own pair.
package struct TupleReader {
    private let paths: [JSONPath]
    /// The starts that two or more of the paths share, the shortest first.
    private let sharedStarts: [JSONPath]

    private let lastMayBeEmpty: Bool
    /// Used again for every row, which spares each an allocation.
    private var plain: [JSON]

    /// An empty array has no element, and so gives no tuple, unless `lastMayBeEmpty` lets the last path count as null then.
    package init(_ paths: [JSONPath], lastMayBeEmpty: Bool = false) {
        self.paths = paths
        self.lastMayBeEmpty = lastMayBeEmpty
        plain = paths.map { _ in .null }
        let starts = paths.flatMap { path in
            (path.keys ?? []).reduce(into: [String]()) { $0.append(JSONPath.text(of: $1, under: $0.last ?? "")) }
        }
        let shared = starts.distinct().filter { start in starts.count { $0 == start } > 1 }
        sharedStarts = shared.sorted { $0.count < $1.count }.map { JSONPath($0) }
    }

    /// A missing value counts as null.
    package mutating func forEachTuple(in row: JSON, _ visit: ([JSON]) throws -> Void) rethrows {
        guard row.readPlainValues(at: paths, into: &plain) else { return try tuples(in: row).forEach(visit) }
        try visit(plain)
    }

    private func tuples(in row: JSON) -> [[JSON]] {
        for start in sharedStarts {
            guard let array = start.plainValue(in: row), array.kind == .array else { continue }
            let rows = array.elements.compactMap { start.replacingValue(in: row, with: $0) }
            return rows.flatMap(tuples)
        }
        return paths.indices.reduce([[]]) { tuples, position in
            var values = paths[position].values(in: row)
            let mayBeEmpty = lastMayBeEmpty && position == paths.count - 1
            if values.isEmpty, mayBeEmpty || !paths[position].reachesArray(in: row) { values = [.null] }
            return tuples.flatMap { tuple in values.map { tuple + [$0] } }
        }
    }
}
