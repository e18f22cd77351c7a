import JSON
import ModuleKit

/// Rows and columns on their way into a file format.
package struct Sheet {
    package let rows: [any Model]
    package let columns: [JSONPath]
    /// Whether the user chose the columns. Otherwise JSON formats write rows whole.
    package var isProjected: Bool = false
    /// Whether the only row came as one record, which JSON writes without an array around it.
    package var isRecord: Bool = false
    package var hasHeader: Bool = true
    package var guardsFormulas: Bool = true

    package init(rows: [any Model], columns: [JSONPath]) {
        self.rows = rows
        self.columns = columns
    }

    /// A row's chosen columns as an object, keyed by their paths.
    func projection(of row: any Model) -> JSON {
        JSON(object: columns.map { ($0.description, row.json[path: $0]) })
    }
}
