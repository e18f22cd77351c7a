import Text

extension KeyList {
    /// The positions of the keys, from the least. Equal keys stay in their order.
    package func order() throws -> [Int] {
        var sort = KeySort(self)
        return try sort.run()
    }
}

/// Sorts by the keys' first eight bytes, and then only the runs that those leave level by the next eight.
private struct KeySort {
    private struct Entry {
        var word: UInt64
        let position: Int
    }

    /// Entries that are level before `offset`, and are still to be put in order.
    private struct Run {
        let range: Range<Int>
        let offset: Int
        /// Whether they hold the words at that offset already.
        let hasWords: Bool
    }

    /// A longer run is dealt into buckets, which is quicker than comparing.
    private static let longestCompared: Int = 48
    private static let bucketBits: Int = 8

    private let keys: KeyList
    private var entries: [Entry]
    private var spare: [Entry] = []
    private var runs: [Run]

    init(_ keys: KeyList) {
        self.keys = keys
        entries = (0..<keys.count).map { Entry(word: 0, position: $0) }
        runs = [Run(range: entries.indices, offset: 0, hasWords: false)]
    }

    mutating func run() throws -> [Int] {
        while let run = runs.popLast() {
            if run.range.count > 4096 { try Task.checkCancellation() }
            guard run.hasWords || loadWords(of: run) else { continue }
            if run.range.count > Self.longestCompared { deal(run) } else { compare(run) }
        }
        spare = []
        return entries.map(\.position)
    }

    /// Returns whether any of the keys is long enough to have a word there.
    private mutating func loadWords(of run: Run) -> Bool {
        var goesOn = false
        for index in run.range {
            entries[index].word = keys.withKey(at: entries[index].position) { key in
                goesOn = goesOn || key.count > run.offset
                return key.word(at: run.offset)
            }
        }
        return goesOn
    }

    /// Splits a run by the highest bits in which its words differ.
    private mutating func deal(_ run: Run) {
        let first = entries[run.range.lowerBound].word
        let differences = entries[run.range].reduce(0) { $0 | ($1.word ^ first) }
        guard differences != 0 else {
            return runs.append(Run(range: run.range, offset: run.offset + 8, hasWords: false))
        }
        let shift = max(64 - differences.leadingZeroBitCount - Self.bucketBits, 0)
        func bucket(of entry: Entry) -> Int { Int(UInt8(truncatingIfNeeded: entry.word &>> shift)) }

        spare.removeAll(keepingCapacity: true)
        spare += entries[run.range]
        var places = [Int](repeating: 0, count: 1 << Self.bucketBits)
        for entry in spare { places[bucket(of: entry)] &+= 1 }
        var start = run.range.lowerBound
        for bucket in places.indices {
            let count = exchange(&places[bucket], with: start)
            if count > 1 { runs.append(Run(range: start..<start + count, offset: run.offset, hasWords: true)) }
            start += count
        }
        for entry in spare {
            entries[places[bucket(of: entry)]] = entry
            places[bucket(of: entry)] &+= 1
        }
    }

    private mutating func compare(_ run: Run) {
        entries.withUnsafeMutableBufferPointer { all in
            var part = UnsafeMutableBufferPointer(rebasing: all[run.range])
            part.sort { $0.word < $1.word }
        }
        var start = run.range.lowerBound
        for end in run.range.lowerBound + 1...run.range.upperBound
        where end == run.range.upperBound || entries[end].word != entries[start].word {
            if end - start > 1 { runs.append(Run(range: start..<end, offset: run.offset + 8, hasWords: false)) }
            start = end
        }
    }
}
