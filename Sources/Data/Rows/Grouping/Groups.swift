import JSON
import Values

/// Something kept for each distinct key, in the order in which the keys were first seen.
package struct Groups<State> {
    package var states: [State] = []
    /// For each column of the key, its first spelling in each group.
    package let keys: [Cells]
    private let initial: State
    private var index: KeyIndex = .init()

    /// With a key of no columns there is one group, even if no row comes.
    package init(keyColumns: Int, startingWith initial: State) {
        self.initial = initial
        keys = (0..<keyColumns).map { _ in Cells() }
        if keyColumns == 0 { states = [initial] }
    }

    /// For each tuple, the position of its group in ``states``. New groups are made as need be.
    package mutating func positions(of tuples: Tuples) -> [Int] {
        guard !keys.isEmpty else { return Array(repeating: 0, count: tuples.rows.count) }
        var known = index.count
        let positions = index.insert(tuples.keys)
        for tuple in positions.indices where positions[tuple] == known {
            for column in keys.indices { keys[column].append(tuples.columns[column][tuple]) }
            known += 1
        }
        states += repeatElement(initial, count: known - states.count)
        return positions
    }
}
