import Support
import Testing
import Values

struct KeyListTests {
    /// Few letters and long common starts, so that runs stay level for several words.
    private func randomKeys(seed: Int) -> (list: KeyList, keys: [[UInt8]]) {
        var random = SeededGenerator(seed: seed)
        let keys = (0..<Int.random(in: 0...3000, using: &random)).map { _ in
            [UInt8](repeating: 7, count: .random(in: 0...2, using: &random) * 7)
                + (0..<Int.random(in: 0...6, using: &random)).map { _ in [1, 2, 255].randomElement(using: &random) ?? 1
                }
        }
        var list = KeyList()
        for key in keys { key.withUnsafeBufferPointer { list.append($0) } }
        return (list, keys)
    }

    @Test(arguments: 1...8)
    func theOrderIsThatOfAStableSort(seed: Int) throws {
        let (list, keys) = randomKeys(seed: seed)
        #expect(try list.order() == keys.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) })
    }

    @Test(arguments: 1...8)
    func eachKeyHasItsRowsInOrder(seed: Int) {
        let (list, keys) = randomKeys(seed: seed)
        let found = RowsByKey(list)
        let expected = Dictionary(grouping: keys.indices) { keys[$0] }.values.sorted { $0[0] < $1[0] }
        #expect((0..<found.index.count).map { Array(found[$0]) } == expected)
    }
}
