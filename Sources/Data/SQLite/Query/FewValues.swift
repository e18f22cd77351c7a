import JSON
import Rows

/// A column that repeats a few values, as most that are grouped or totalled do. Each is kept, and so read, only once.
struct FewValues {
    /// With more than this, looking each value up would save little.
    private static let limit: Int = 20_000

    /// In the order first seen, each with that row's position.
    private(set) var distinct: [(value: JSON, firstRow: Int, count: Int)] = []
    /// For each row, the position of its value in ``distinct``.
    private(set) var codes: [UInt16] = []

    private let path: JSONPath
    private var known: [JSON.Spelling: UInt16] = [:]

    init(at path: JSONPath) { self.path = path }

    /// Takes in more rows. Returns false, and is then of no use, if they have too many different values.
    mutating func add(_ rows: [JSON]) throws -> Bool {
        for position in rows.indices {
            if position % 4096 == 0 { try Task.checkCancellation() }
            let spelling = JSON.Spelling(rows[position][path: path])
            if let code = known[spelling] {
                distinct[Int(code)].count += 1
                codes.append(code)
                continue
            }
            guard distinct.count < Self.limit else { return false }
            let code = UInt16(distinct.count)
            known[spelling] = code
            distinct.append((spelling.json, codes.count, 1))
            codes.append(code)
        }
        return true
    }

    /// The positions of the rows, in SQLite's order of `values` and else as they were. No row is compared with another.
    ///
    /// - Parameter values: What each of ``distinct`` is in SQL.
    func rowsInOrder(of values: [SQLValue]) -> [Int]? {
        // SQLite compares a fraction with a whole number more exactly than a `Double` can.
        guard !values.contains(where: { if case .real = $0 { true } else { false } }) else { return nil }
        let sorted = values.indices.sorted { values[$0].precedes(values[$1]) }
        // Two spellings, such as 7 and "7", may be one value. They share a group.
        var groupOfCode = [Int](repeating: 0, count: values.count)
        var nextPlaces: [Int] = []
        var rowsBefore = 0
        for (rank, code) in sorted.enumerated() {
            if rank == 0 || values[sorted[rank - 1]].precedes(values[code]) { nextPlaces.append(rowsBefore) }
            groupOfCode[code] = nextPlaces.count - 1
            rowsBefore += distinct[code].count
        }
        var order = [Int](repeating: 0, count: codes.count)
        for (position, code) in codes.enumerated() {
            let group = groupOfCode[Int(code)]
            order[nextPlaces[group]] = position
            nextPlaces[group] += 1
        }
        return order
    }
}

extension SQLValue {
    /// SQLite's order of null, whole numbers and text, which it compares byte by byte.
    fileprivate func precedes(_ other: SQLValue) -> Bool {
        switch (self, other) {
        case (.integer(let own), .integer(let other)): own < other
        case (.text(let own), .text(let other)): own.utf8.lexicographicallyPrecedes(other.utf8)
        case (.null, .integer), (.null, .text), (.integer, .text): true
        default: false
        }
    }
}
