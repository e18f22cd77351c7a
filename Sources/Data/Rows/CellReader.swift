import JSON

/// Reads the same columns from many rows.
package struct CellReader {
    /// With more columns than this, searching a row for each would cost more than listing its members once.
    private static let narrowest: Int = 24

    package let columns: [JSONPath]
    private let positions: [String: Int]

    package init(_ columns: [JSONPath]) {
        self.columns = columns
        let names = columns.count > Self.narrowest ? columns.map(\.description) : []
        positions = Dictionary(zip(names, 0...)) { first, _ in first }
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
            let isSettled = column.isOneKey && positions[column.description] == position
            return cell ?? (isSettled ? .null : row[path: column])
        }
    }
}
