import JSON

/// Reads the same columns from many rows.
package struct CellReader {
    /// With more columns than this, searching a row for each would cost more than listing its members once.
    private static let mostSearchedColumns: Int = 24

    package let columns: [JSONPath]
    private let positions: [String: Int]

    package init(_ columns: [JSONPath]) {
        self.columns = columns
        let names = columns.count > Self.mostSearchedColumns ? columns.map(\.description) : []
        positions = Dictionary(zip(names, 0...)) { first, _ in first }
    }

    /// The ``cells(of:)`` as plain text.
    package func texts(of row: JSON) -> [String] {
        positions.isEmpty ? columns.map { row[path: $0].plainText } : cells(of: row).map(\.plainText)
    }

    /// Visits the ``cells(of:)`` with their positions.
    package func forEachCell(of row: JSON, _ visit: (Int, JSON) throws -> Void) rethrows {
        guard positions.isEmpty else { return try cells(of: row).enumerated().forEach(visit) }
        for position in columns.indices { try visit(position, row[path: columns[position]]) }
    }

    /// A value for each column, and null where the row has none.
    package func cells(of row: JSON) -> [JSON] {
        guard !positions.isEmpty, row.kind == .object else { return columns.map { row[path: $0] } }
        var found = [JSON?](repeating: nil, count: columns.count)
        for (key, value) in row.members {
            if let position = positions[key] { found[position] = value }
        }
        return zip(columns, found).enumerated().map { position, pair in
            let (column, cell) = pair
            // Listing the members finds neither a nested path nor the second column of one name.
            let wasLookedUp = column.isOneKey && positions[column.description] == position
            return cell ?? (wasLookedUp ? .null : row[path: column])
        }
    }
}
