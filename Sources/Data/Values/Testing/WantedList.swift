import Essentials
import JSON
import Text
import Time

/// The right side of `in`. It finds the few items that a cell could equal, and leaves the test to them.
struct WantedList {
    private var index: KeyIndex = .init()
    private var itemsByKey: [[Wanted]] = []
    /// Days, months and years, in order, with none inside another.
    private var periods: [Wanted] = []
    private var hasFigures: Bool = false

    init(_ items: [Wanted]) {
        var (keys, owners) = (KeyList(), [Wanted]())
        for item in items {
            hasFigures = hasFigures || Self.key(of: item.value) != nil
            let own = [Array(item.spelling.utf8), Self.key(of: item.value), item.matchesNull ? [] : nil]
            for key in own.compactMap(\.self).distinct() {
                key.withUnsafeBufferPointer { keys.append($0) }
                owners.append(item)
            }
        }
        let numbers = index.insert(keys)
        itemsByKey = Array(repeating: [], count: index.count)
        for (item, number) in zip(owners, numbers) where !itemsByKey[number].contains(where: item.isSpeltLike) {
            itemsByKey[number].append(item)
        }
        let longestFirst = items.filter { $0.period != nil }.sorted { ($0.start, $1.end) < ($1.start, $0.end) }
        for item in longestFirst where periods.last.map({ $0.end < item.end }) ?? true { periods.append(item) }
    }

    func contains(_ cell: Cell, readAs reading: Reading) throws -> Bool {
        func isEqual(toAnyUnder key: Bytes) throws -> Bool {
            try index.number(of: key).map { itemsByKey[$0] }?.contains { try $0.equals(cell, readAs: reading) } == true
        }
        func isEqual(toAnyUnder key: [UInt8]?) throws -> Bool {
            try key?.withUnsafeBufferPointer(isEqual(toAnyUnder:)) == true
        }
        if try isEqual(toAnyUnder: cell.kind == .null ? Bytes(start: nil, count: 0) : cell.bytes) { return true }
        guard hasFigures || !periods.isEmpty else { return false }
        let value = try reading.value(of: cell)
        if try isEqual(toAnyUnder: Self.key(of: value)) { return true }
        guard let moment = value.moment(in: reading.zone) else { return false }
        return try isEqual(toAnyUnder: Self.key(of: .moment(moment)))
            || period(around: moment)?.equals(cell, readAs: reading) == true
    }

    private func period(around moment: Moment) -> Wanted? {
        var rest = periods[...]
        while !rest.isEmpty {
            let middle = rest.startIndex + rest.count / 2
            if rest[middle].period?.contains(moment) == true { return rest[middle] }
            rest = moment < rest[middle].start ? rest[..<middle] : rest[(middle + 1)...]
        }
        return nil
    }

    /// What is the same for values that may be equal, whatever their spelling; `nil` for text.
    private static func key(of value: Value) -> [UInt8]? {
        switch value {
        case .empty: []
        case .number(let figure): Array(figure.number.description.utf8)
        case .truth(let truth): Array((truth ? "1" : "0").utf8)
        case .moment(let moment): Array("@\(moment.nanosecondsSince1970)".utf8)
        case .container(let json): json.contents
        case .text: nil
        }
    }
}

extension Wanted {
    fileprivate var start: Moment { period?.lowerBound ?? Moment(.distantPast) }
    fileprivate var end: Moment { period?.upperBound ?? Moment(.distantPast) }

    fileprivate func isSpeltLike(_ other: Wanted) -> Bool {
        spelling.utf8.elementsEqual(other.spelling.utf8) && isCode == other.isCode && matchesNull == other.matchesNull
    }
}
