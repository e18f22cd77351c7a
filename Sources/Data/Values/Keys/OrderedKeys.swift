import Text

/// The order keys of many rows, in one buffer, and the order that they give.
package struct OrderedKeys: Sendable {
    private struct Entry {
        /// Eight bytes of the key, as one number.
        var word: UInt64
        let position: Int
    }

    private var bytes: [UInt8] = []
    /// Where each key starts in `bytes`, and then where the last ends.
    private var starts: [Int] = [0]

    package init() {}

    package var count: Int { starts.count - 1 }

    package subscript(position: Int) -> ArraySlice<UInt8> { bytes[starts[position]..<starts[position + 1]] }

    package mutating func append(_ key: some Collection<UInt8>) {
        bytes += key
        starts.append(bytes.count)
    }

    /// The positions of the keys, from the least. Equal keys stay in their order.
    ///
    /// It sorts by the first eight bytes, and then only the runs that those leave level by the next eight.
    package func order() throws -> [Int] {
        var entries = (0..<count).map { Entry(word: 0, position: $0) }
        var runs = [(range: entries.indices, offset: 0)]
        while let (range, offset) = runs.popLast() {
            if range.count > 4096 { try Task.checkCancellation() }
            for index in range { entries[index].word = word(of: entries[index].position, at: offset) }
            entries.withUnsafeMutableBufferPointer { all in
                var run = UnsafeMutableBufferPointer(rebasing: all[range])
                run.sort { $0.word < $1.word }
            }
            var start = range.lowerBound
            while start < range.upperBound {
                let level = entries[start..<range.upperBound].prefix { $0.word == entries[start].word }
                let goesOn =
                    level.count > 1 && level.contains { starts[$0.position] + offset + 8 < starts[$0.position + 1] }
                if goesOn { runs.append((level.indices, offset + 8)) }
                start = level.endIndex
            }
        }
        return entries.map(\.position)
    }

    /// Past its end, a key has zeros.
    private func word(of position: Int, at offset: Int) -> UInt64 {
        let (start, end) = (starts[position] + offset, starts[position + 1])
        return (start..<start + 8).reduce(0) { $0 << 8 | ($1 < end ? UInt64(bytes[$1]) : 0) }
    }
}
