import JSON

/// Something kept for each distinct key, in the order in which the keys were first seen.
package struct Groups<State> {
    package private(set) var keys: [[JSON]] = []
    package var states: [State] = []
    private var positions: [String: Int] = [:]
    private let initial: State

    package init(startingWith initial: State) { self.initial = initial }

    /// The position in ``states`` of this key's group, which is made if need be.
    package mutating func position(of key: ArraySlice<JSON>) -> Int {
        let identity = key.identity
        if let known = positions[identity] { return known }
        positions[identity] = states.count
        // A key that pointed into its page would keep the whole page in memory.
        keys.append(key.map(\.detached))
        states.append(initial)
        return states.count - 1
    }
}

extension Collection<JSON> {
    /// What is the same for all keys whose parts have the same identities.
    package var identity: String {
        if count == 1, let only = first { return only.identity }
        return map(\.identity).map { "\($0.utf8.count):\($0)" }.joined()
    }
}
