import Text

/// The rows that have each key, in their order, as a join looks them up.
package struct RowsByKey: Sendable {
    package private(set) var index: KeyIndex = .init()
    private var rows: [Int]
    /// For each key's number, where its rows start, and then where the last key's end.
    private var starts: [Int]

    /// - Parameter row: Gives the row of the key at a position.
    package init(_ keys: KeyList, row: (Int) -> Int = { $0 }) {
        let numbers = index.insert(keys)
        starts = Array(repeating: 0, count: index.count + 1)
        for number in numbers { starts[number + 1] += 1 }
        for number in 0..<index.count { starts[number + 1] += starts[number] }
        var next = starts
        rows = numbers
        for (position, number) in numbers.enumerated() {
            rows[next[number]] = row(position)
            next[number] += 1
        }
    }

    /// For each key, the places of its rows, which ``row(at:)`` takes. An empty key has none.
    package func places(of keys: KeyList) -> [Range<Int>] {
        index.numbers(of: keys).map { number in number.map { starts[$0]..<starts[$0 + 1] } ?? 0..<0 }
    }

    package func row(at place: Int) -> Int { rows[place] }

    /// The rows of the key that has this number in ``index``.
    package subscript(number: Int) -> ArraySlice<Int> { rows[starts[number]..<starts[number + 1]] }
}
