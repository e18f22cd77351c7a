import JSON
import Rows

/// Results that `next` can add to without copying them, though `back` holds on to them as they were.
package struct StoredResults {
    /// Each is longer than the next, so there are few, and a row is copied only when its run doubles.
    private var runs: [Results]
    /// The columns, once `next` has needed them.
    private var keys: KeyUnion?

    init(_ results: Results) { runs = [results] }

    var joined: Results { runs.dropFirst().reduce(into: runs[0]) { $0.append($1) } }
    /// The last run: it knows whether more pages follow, but may lack the earlier rows.
    var newest: Results { runs[runs.count - 1] }
    var count: Int { runs.reduce(0) { $0 + $1.rows.count } }
    var footprints: [Results.Footprint] { runs.compactMap(\.footprint) }

    /// Adds a page, and returns the columns of all the rows.
    mutating func append(_ page: Results) -> [JSONPath] {
        if page.fixedColumns == nil {
            var union = exchange(&keys, with: nil) ?? runs.reduce(into: KeyUnion()) { $0.add($1.rows) }
            union.add(page.rows)
            keys = union
        }
        var run = page
        while let last = runs.last, last.rows.count <= run.rows.count {
            run = [run].reduce(into: runs.removeLast()) { $0.append($1) }
        }
        runs.append(run)
        return page.fixedColumns ?? keys?.paths ?? []
    }
}
