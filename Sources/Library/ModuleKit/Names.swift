import Endpoints
import Text

extension Collection<String> {
    /// The element spelt like `name`, else the first that differs from it only in letter case.
    public func matching(_ name: String) -> String? {
        contains(name) ? name : first { $0.equalsIgnoringCase(name) }
    }

    /// The element that `name` is most likely a slip for, if any is near.
    ///
    /// Where none is a mere misspelling, one of `favourites` that holds a part of the name wins.
    public func nearest(to name: String, preferring favourites: [String] = []) -> String? {
        let typed = Array(name.lowercased().unicodeScalars)
        guard (1...200).contains(typed.count) else { return nil }
        let tolerance = Swift.max(1, (typed.count + 1) / 3)
        let distances = lazy.map { (name: $0, distance: editDistance(typed, Array($0.lowercased().unicodeScalars))) }
        if let best = distances.filter({ $0.distance <= tolerance }).min(by: { $0.distance < $1.distance }) {
            return best.name
        }
        guard typed.count >= 3 else { return nil }
        if !favourites.isEmpty, let favourite = favourites.nearest(to: name) { return favourite }
        // `main` for `headline.main`, then `stars` for `stargazers_count`.
        return [name, String(name.prefix(Swift.max(4, name.count - 2)))].lazy.compactMap { part in
            self.filter { $0.lowercased().contains(part.lowercased()) }.min { $0.count < $1.count }
        }.first
    }
}

/// Insertions, deletions, replacements and swaps of neighbours count one each.
private func editDistance(_ first: [Unicode.Scalar], _ second: [Unicode.Scalar]) -> Int {
    guard abs(first.count - second.count) <= first.count else { return .max }
    var beforeLast: [Int] = []
    var last = Array(0...second.count)
    for (row, left) in first.enumerated() {
        var costs = [row + 1]
        for (column, right) in second.enumerated() {
            var cost = min(last[column + 1] + 1, costs[column] + 1, last[column] + (left == right ? 0 : 1))
            if row > 0, column > 0, left == second[column - 1], right == first[row - 1] {
                cost = min(cost, beforeLast[column - 1] + 1)
            }
            costs.append(cost)
        }
        beforeLast = last
        last = costs
    }
    return last[second.count]
}
