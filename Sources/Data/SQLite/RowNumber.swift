import Failures
import Text

/// SQLite's number for a row.
package enum RowNumber {
    /// The first of its three names that no column hides.
    package static func name(beside columns: [String]) throws -> String {
        let free = ["_rowid_", "rowid", "oid"].first { !columns.contains(where: $0.equalsIgnoringCase) }
        guard let free else {
            throw Failure(SQLProblem.rejected("the columns _rowid_, rowid and oid leave SQLite no name for a row"))
        }
        return free
    }
}
