import JSON
import Values

/// Cells of several columns that belong together, and the key of the group that each belongs to.
package struct Tuples: Sendable {
    /// A list for each column, all of one length.
    package let columns: [Cells]
    /// For each tuple, the position of its row in the batch.
    package let rows: [Int]
    package private(set) var keys: KeyList = .init()

    /// - Parameter keyColumns: The first of the columns, whose cells make the key.
    package init(columns: [Cells], rows: [Int], keyedBy keyColumns: some Collection<SettledColumn>) {
        self.columns = columns
        self.rows = rows
        let lists = zip(keyColumns, columns).map { KeyList($1, readAs: $0.reading) }
        guard lists.count > 1 else {
            keys = lists.first ?? keys
            return
        }
        for tuple in rows.indices {
            for column in lists.indices {
                keys.bytes += lists[column][tuple]
                keys.bytes.endKeyPart()
            }
            keys.endKey()
        }
    }
}
