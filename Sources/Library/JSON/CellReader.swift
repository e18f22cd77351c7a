import Text

/// Reads the same columns from many rows.
package struct CellReader: Sendable {
    /// With more columns than this, searching a row for each would cost more than going over its members once.
    private static let mostSearchedColumns: Int = 8

    package let columns: [JSONPath]
    /// For each name, its first column; empty where rows are searched.
    private let positions: [[UInt8]: Int]
    /// For each column that going over the members finds, its key.
    private let keys: [[UInt8]?]

    package init(_ columns: [JSONPath]) {
        self.columns = columns
        let names = columns.count > Self.mostSearchedColumns ? columns.map { Array($0.description.utf8) } : []
        let positions = Dictionary(zip(names, 0...)) { first, _ in first }
        self.positions = positions
        keys = names.indices.map { columns[$0].isOneKey && positions[names[$0]] == $0 ? names[$0] : nil }
    }

    /// A value for each column, and null where the row has none.
    package func cells(of row: JSON) -> [JSON] {
        let nodes = row.document.read { memberNodes(of: row.index, in: $0) }
        guard let nodes else { return columns.map { row[path: $0] } }
        return nodes.indices.map { position in
            nodes[position].map { JSON(document: row.document, index: $0) } ?? unlisted(position, in: row)
        }
    }

    /// A row's columns as an object, keyed by their paths.
    package func projection(of row: JSON) -> JSON { (try? projections(of: [row]).first) ?? .null }

    /// The ``projection(of:)`` of each row.
    package func projections(of rows: [JSON]) throws -> [JSON] {
        let builder = JSONBuilder(expectedSize: rows.count * columns.count * 16)
        let names = columns.map { builder.key($0.description) }
        for row in rows {
            builder.addObject {
                for (name, cell) in zip(names, cells(of: row)) {
                    builder.add(name)
                    builder.add(cell)
                }
            }
        }
        return try builder.finish()
    }

    /// The ``cells(of:)`` as plain text.
    package func texts(of row: JSON) -> [String] { cells(of: row).map(\.plainText) }

    /// Lends the ``cells(of:)`` with their positions.
    package func forEachCell(of row: JSON, _ visit: (Int, Cell) -> Void) {
        row.document.read { reader in
            let nodes = memberNodes(of: row.index, in: reader)
            for position in columns.indices {
                if let node = nodes.map({ $0[position] }) ?? columns[position].plainNode(below: row.index, in: reader) {
                    reader.withCell(at: node) { visit(position, $0) }
                } else {
                    unlisted(position, in: row).withCell { visit(position, $0) }
                }
            }
        }
    }

    /// The node of each column that is one of the row's keys; `nil` where the columns are to be searched for.
    private func memberNodes(of row: Int, in reader: Reader) -> [Int?]? {
        guard !positions.isEmpty, reader.kind(row) == .object else { return nil }
        var nodes = [Int?](repeating: nil, count: columns.count)
        var (members, expected) = (reader.children(of: row), 0)
        while let key = members.next(), let value = members.next() {
            // Most rows have their keys in the order of the columns.
            let position = reader.withCell(at: key) { name in
                expected < keys.count && keys[expected]?.elementsEqual(name.bytes) == true
                    ? expected : positions[Array(name.bytes)]
            }
            guard let position else { continue }
            nodes[position] = value
            expected = position + 1
        }
        return nodes
    }

    /// Going over the members finds neither a nested path nor the second column of one name.
    private func unlisted(_ position: Int, in row: JSON) -> JSON {
        keys.isEmpty || keys[position] == nil || row.kind != .object ? row[path: columns[position]] : .null
    }
}
