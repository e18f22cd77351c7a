import JSON
import Text

/// Reads several paths of a row together, once for each element of the arrays that they reach.
///
/// Paths that lead through the same array stay in step: `items.sku` and `items.price` give each item's own pair.
package struct TupleReader {
    /// A way in which the tuples may count something more often than was meant.
    package enum Doubt {
        /// Two separate lists were as long as each other in every row, as if they belonged side by side.
        case crossedLists(JSONPath, JSONPath)
        /// A row's one value stood twice with the same keys.
        case repeatedValue(JSONPath)
    }

    private let paths: [JSONPath]
    /// The starts that two or more of the paths share, the shortest first.
    private let sharedStarts: [JSONPath]

    private let endsInValue: Bool
    /// Used again for every row, which spares each an allocation.
    private var plain: [JSON]
    private var crossing: Doubt?
    private var hasUnevenLists: Bool = false
    private var repetition: Doubt?

    /// With `endsInValue`, the last path is what is totalled, and the others are the keys of its group.
    /// An empty array gives no tuple, but counts as null in the place of that value.
    package init(_ paths: [JSONPath], endsInValue: Bool = false) {
        self.paths = paths
        self.endsInValue = endsInValue
        plain = paths.map { _ in .null }
        let starts = paths.flatMap { path in
            (path.keys ?? []).reduce(into: [String]()) { $0.append(JSONPath.text(of: $1, under: $0.last ?? "")) }
        }
        let shared = starts.distinct().filter { start in starts.count { $0 == start } > 1 }
        sharedStarts = shared.sorted { $0.count < $1.count }.map { JSONPath($0) }
    }

    /// What the rows so far give cause to doubt.
    package var doubt: Doubt? { (hasUnevenLists ? nil : crossing) ?? repetition }

    /// A missing value counts as null.
    package mutating func forEachTuple(in row: JSON, _ visit: ([JSON]) throws -> Void) rethrows {
        if row.readPlainValues(at: paths, into: &plain) { return try visit(plain) }
        let tuples = tuples(in: row)
        noteRepetition(among: tuples, of: row)
        try tuples.forEach(visit)
    }

    private mutating func tuples(in row: JSON) -> [[JSON]] {
        for start in sharedStarts {
            guard let array = start.plainValue(in: row), array.kind == .array else { continue }
            let rows = array.elements.compactMap { start.replacingValue(in: row, with: $0) }
            return rows.flatMap { tuples(in: $0) }
        }
        let lists = paths.indices.map { values(at: $0, in: row) }
        noteCrossing(of: lists)
        return lists.reduce([[]]) { tuples, values in tuples.flatMap { tuple in values.map { tuple + [$0] } } }
    }

    private func values(at position: Int, in row: JSON) -> [JSON] {
        let values = paths[position].values(in: row)
        let isValue = endsInValue && position == paths.count - 1
        return values.isEmpty && (isValue || !paths[position].reachesArray(in: row)) ? [.null] : values
    }

    private mutating func noteCrossing(of lists: [[JSON]]) {
        let long = lists.indices.filter { lists[$0].count > 1 }
        guard long.count > 1 else { return }
        hasUnevenLists = hasUnevenLists || lists[long[0]].count != lists[long[1]].count
        crossing = .crossedLists(paths[long[0]], paths[long[1]])
    }

    private mutating func noteRepetition(among tuples: [[JSON]], of row: JSON) {
        guard endsInValue, repetition == nil, tuples.count > 1, let value = paths.last, !value.reachesArray(in: row)
        else { return }
        if Set(tuples.map { $0.map(\.plainText) }).count < tuples.count { repetition = .repeatedValue(value) }
    }
}
