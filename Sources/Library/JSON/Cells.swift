import Text

/// Many cells, copied into one buffer. A loop over them counts no references, and needs none of their rows.
///
/// A cell that is read from it is valid until the list changes or is released. Once it is full, any core may read it.
package final class Cells: RandomAccessCollection, @unchecked Sendable {
    /// The least memory that a cell takes.
    package static let cellSize: Int = MemoryLayout<Int>.size + MemoryLayout<JSON.Kind>.size

    private var bytes: UnsafeList<UInt8>
    /// Where each cell starts in `bytes`, and then where the last ends.
    private var starts: UnsafeList<Int>
    private var kinds: UnsafeList<JSON.Kind>

    package init(expectedCount: Int = 16) {
        bytes = UnsafeList(capacity: expectedCount * 8)
        starts = UnsafeList(capacity: expectedCount + 1)
        kinds = UnsafeList(capacity: expectedCount)
        starts.append(0)
    }

    deinit {
        bytes.release()
        starts.release()
        kinds.release()
    }

    package var startIndex: Int { 0 }
    package var endIndex: Int { kinds.count }

    package subscript(position: Int) -> Cell {
        guard kinds[position] != .null else { return .null }
        return Cell(kinds[position], Bytes(rebasing: bytes.all[starts[position]..<starts[position &+ 1]]))
    }

    /// The cell must not be one of this list's own.
    package func append(_ cell: Cell) {
        if cell.kind != .null { bytes.append(contentsOf: cell.bytes) }
        starts.append(bytes.count)
        kinds.append(cell.kind)
    }

    package func append(_ json: JSON) { json.withCell(append) }

    package func append(contentsOf other: Cells) {
        for start in other.starts.all.dropFirst() { starts.append(bytes.count + start) }
        bytes.append(contentsOf: other.bytes.all)
        kinds.append(contentsOf: other.kinds.all)
    }

    /// Appends what ``JSONPath/values(in:)`` gives, and returns whether the path ends in an array or leads through one.
    package func append(valuesAt path: JSONPath, in row: JSON) -> Bool {
        row.document.read { reader in
            var endsInArray = false
            let passesArray = path.forEachNode(below: row.index, in: reader) { node in
                guard reader.kind(node) == .array else { return reader.withCell(at: node, append) }
                endsInArray = true
                for element in reader.children(of: node) { reader.withCell(at: element, append) }
            }
            return passesArray || endsInArray
        }
    }

    /// The cells at these positions.
    package func picking(_ positions: ArraySlice<Int>) -> Cells {
        let picked = Cells(expectedCount: positions.count)
        for position in positions { picked.append(self[position]) }
        return picked
    }

    package func removeLast() {
        kinds.truncate(to: kinds.count - 1)
        starts.truncate(to: kinds.count + 1)
        bytes.truncate(to: starts[kinds.count])
    }
}
