import JSON
import ModuleKit

/// Every path that rows have, in the order first seen.
package struct PathCatalog {
    package struct Entry {
        package let path: String
        package fileprivate(set) var kinds: [String] = []
        /// The first value that is not empty.
        package fileprivate(set) var sample: JSON = .null
        package fileprivate(set) var hasChildren: Bool = false
        /// How many rows have a value there.
        package fileprivate(set) var rowCount: Int = 0
        fileprivate var lastRow: Int = 0
        fileprivate var values: Set<Int> = []

        /// How many different values there are; `nil` if too many to count.
        package var valueCount: Int? { values.count <= PathCatalog.mostValues ? values.count : nil }
    }

    /// Enough rows for completion and suggestions to be useful, and few enough for them to be instant.
    private static let sampleSize: Int = 100
    package static let mostValues: Int = 10_000

    package private(set) var entries: [Entry] = []
    private var positions: [String: Int] = [:]

    private let counts: Bool
    private var rowNumber: Int = 0

    package init(_ rows: some Sequence<Row>, counting: Bool = false) {
        counts = counting
        for row in rows {
            rowNumber += 1
            if row.json.kind == .object {
                addMembers(of: row.json, under: "")
            } else {
                add(row.json, at: JSONPath.wholeRow.description)
            }
        }
    }

    /// Looks at rows spread evenly over the results.
    package init(sampling rows: [Row]) {
        self.init(stride(from: 0, to: rows.count, by: rows.count / Self.sampleSize + 1).lazy.map { rows[$0] })
    }

    private mutating func addMembers(of object: JSON, under parent: String) {
        // A key at the top is matched whole, so it needs no quotes even if it has a dot.
        for (key, value) in object.members {
            add(value, at: parent.isEmpty && value.scalar != nil ? key : JSONPath.text(of: key, under: parent))
        }
    }

    private mutating func add(_ value: JSON, at path: String) {
        let position = positions[path] ?? entries.count
        if position == entries.count {
            positions[path] = position
            entries.append(Entry(path: path))
        }
        if value.kind != .null, !entries[position].kinds.contains(value.kind.rawValue) {
            entries[position].kinds.append(value.kind.rawValue)
        }
        if counts, !value.isEmpty {
            if exchange(&entries[position].lastRow, with: rowNumber) != rowNumber { entries[position].rowCount += 1 }
            if entries[position].valueCount != nil {
                entries[position].values.formUnion(
                    (value.kind == .array ? value.elements : [value]).compactMap { $0.scalar?.hashValue })
            }
        }
        if entries[position].sample.isEmpty { entries[position].sample = value }
        for object in value.kind == .array ? value.elements : [value] where object.kind == .object && !object.isEmpty {
            entries[position].hasChildren = true
            addMembers(of: object, under: path)
        }
    }
}
