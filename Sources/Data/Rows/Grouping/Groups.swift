import JSON
import Values

/// Something kept for each distinct key, in the order in which the keys were first seen.
package struct Groups<State> {
    package var states: [State] = []
    private let columns: [Column]
    private let initial: State
    private var index: KeyIndex = .init()
    /// Used again for every row.
    private var key: [UInt8] = []
    /// The first spelling of each key, in bytes of its own, so that it keeps no batch in memory.
    private let spellings: JSONBuilder = .init()

    package init(by columns: [Column], startingWith initial: State) {
        self.columns = columns
        self.initial = initial
    }

    /// The position in ``states`` of the group of these cells, which is made if need be. Further cells are not its key.
    package mutating func position(of cells: [JSON]) -> Int {
        key.removeAll(keepingCapacity: true)
        for position in columns.indices {
            columns[position].appendKey(of: cells[position], to: &key)
            key.endKeyPart()
        }
        let (number, isNew) = index.insert(key)
        guard isNew else { return number }
        for cell in cells.prefix(columns.count) { spellings.add(cell) }
        states.append(initial)
        return number
    }

    /// The cells of each group's key. No group can be added afterwards.
    package func finishKeys() throws -> [ArraySlice<JSON>] {
        let cells = try spellings.finish()
        return states.indices.map { cells[$0 * columns.count..<($0 + 1) * columns.count] }
    }
}
