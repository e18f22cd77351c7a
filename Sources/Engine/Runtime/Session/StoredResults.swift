import JSON
import Rows

/// Results that `next` can add to without copying them, though `back` holds on to them as they were.
package struct StoredResults {
    /// Rows, and the memory that they take, which is worked out once it is asked for.
    private final class Run {
        let batch: Batch
        lazy var storage: [ObjectIdentifier: Int] = batch.storage

        init(_ batch: Batch) { self.batch = batch }
    }

    /// Each is longer than the next, so there are few, and a row is copied only when its run doubles.
    private var runs: [Run]
    /// The columns, once `next` has needed them.
    private var keys: KeyUnion?

    init(_ results: Batch) {
        var whole = results
        whole.provenance.isLive = false
        runs = [Run(whole)]
    }

    var joined: Batch { runs.dropFirst().reduce(into: runs[0].batch) { $0.append($1.batch) } }

    /// The last run: it knows whether more pages follow, but may lack the earlier rows.
    var newest: Batch { runs[runs.count - 1].batch }

    var count: Int { runs.reduce(0) { $0 + $1.batch.rows.count } }

    var storage: [ObjectIdentifier: Int] { runs.reduce(into: [:]) { $0.merge($1.storage, uniquingKeysWith: max) } }

    /// Adds a page, and returns the columns of all the rows.
    mutating func append(_ page: Batch) -> [JSONPath] {
        if page.schema.fixedColumns == nil {
            var union = exchange(&keys, with: nil) ?? runs.reduce(into: KeyUnion()) { $0.add($1.batch.rows) }
            union.add(page.rows)
            keys = union
        }
        var run = page
        while let last = runs.last, last.batch.rows.count <= run.rows.count {
            run = [run].reduce(into: runs.removeLast().batch) { $0.append($1) }
        }
        runs.append(Run(run))
        return page.schema.fixedColumns ?? keys?.paths ?? []
    }
}
