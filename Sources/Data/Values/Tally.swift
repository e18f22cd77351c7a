import Failures
import JSON
import Text
import Time

/// The totals of one group's values. It keeps only what the wanted statistics need: a sum holds no values.
package struct Tally: Sendable {
    package enum Statistic: String, CaseIterable, Sendable {
        case count, sum, mean, median, min, max
    }

    package private(set) var count: Int = 0
    private var sum: Sum = .init()
    private var units: UnitWatch = .init()
    private var numbers: ArraySlice<Number> = []
    /// The least and the greatest, once there is a value. A list keeps a tally without them small.
    private var extremes: [Extreme] = []
    private let sums: Bool
    private let keepsNumbers: Bool
    private let keepsExtremes: Bool

    /// A date comes out as it was written.
    private struct Extreme {
        let value: Value
        let kind: JSON.Kind
        let spelling: String

        init(_ value: Value, of cell: Cell) { (self.value, kind, spelling) = (value, cell.kind, cell.plainText) }

        func append(to cells: Cells) {
            if case .number(let figure) = value, kind != .number { return cells.append(figure.number) }
            spelling.withBytes { cells.append(Cell(kind, $0)) }
        }
    }

    package init(_ wanted: [Statistic]) {
        sums = wanted.contains(.sum) || wanted.contains(.mean)
        keepsNumbers = wanted.contains(.median)
        keepsExtremes = wanted.contains(.min) || wanted.contains(.max)
    }

    /// Passes over an empty cell, and throws for one that cannot be totalled.
    package mutating func add(_ cell: Cell, readAs reading: Reading) throws {
        let value = try reading.figure(of: cell)
        let takesDates = !sums && !keepsNumbers
        switch value {
        case .empty: return
        case .number(let figure): try add(figure)
        case .moment where takesDates: count += 1
        default: throw Failure(ValueProblem.otherKind(cell.plainText, wanted: takesDates ? .numberOrDate : .number))
        }
        if keepsExtremes { try noteExtreme(value, of: cell, zone: reading.zone) }
    }

    package mutating func add(_ figure: Figure) throws {
        try units.take(figure.unit)
        count += 1
        if sums { try sum.add(figure.number) }
        if keepsNumbers { numbers.append(figure.number) }
    }

    /// Takes out the oldest number, as a window does that moves on.
    package mutating func removeOldest(_ figure: Figure) throws {
        count -= 1
        if sums { try sum.add(figure.number, negated: true) }
        numbers = numbers.dropFirst()
    }

    private mutating func noteExtreme(_ value: Value, of cell: Cell, zone: Zone) throws {
        guard !extremes.isEmpty else { return extremes = Array(repeating: Extreme(value, of: cell), count: 2) }
        for position in extremes.indices {
            guard let order = try value.compared(to: extremes[position].value, zone: zone) else {
                throw Failure(ValueProblem.otherKind(cell.plainText, wanted: .likeTheOthers))
            }
            if order == (position == 0 ? .less : .greater) { extremes[position] = Extreme(value, of: cell) }
        }
    }

    /// Appends null where there were no values, except that their count and their sum are 0.
    package func append(_ statistic: Statistic, to cells: Cells) {
        guard let extreme = statistic == .min ? extremes.first : statistic == .max ? extremes.last : nil else {
            return number(statistic).map(cells.append) ?? cells.append(Cell.null)
        }
        extreme.append(to: cells)
    }

    /// A statistic that is worked out, and not picked from the values.
    package func number(_ statistic: Statistic) -> Number? {
        switch statistic {
        case .count: Number(count)
        case .sum: sum.value
        case .mean: count == 0 ? nil : sum.divided(by: count)
        case .median: median
        case .min, .max: nil
        }
    }

    private var median: Number? {
        guard !numbers.isEmpty else { return nil }
        var (shuffled, middle) = (Array(numbers), Sum())
        let upper = shuffled.select(numbers.count / 2)
        let lower = numbers.count % 2 == 1 ? upper : shuffled[..<(numbers.count / 2)].max() ?? upper
        for number in [lower, upper] { try? middle.add(number) }
        return middle.divided(by: 2)
    }

    /// The number below which this share of the numbers lies, on the line between its two neighbours.
    package func percentile(_ percent: Double) -> Double? {
        guard !numbers.isEmpty else { return nil }
        let sorted = numbers.map(\.approximation).sorted()
        let place = Double(sorted.count - 1) * percent / 100
        let (below, above) = (sorted[Int(place.rounded(.down))], sorted[Int(place.rounded(.up))])
        return below == above ? below : below + (above - below) * (place - place.rounded(.down))
    }

    /// The standard deviation of a sample.
    package var deviation: Double? {
        guard numbers.count > 1, let mean = number(.mean)?.approximation else { return nil }
        let squares = numbers.reduce(0) { $0 + ($1.approximation - mean) * ($1.approximation - mean) }
        return (squares / Double(numbers.count - 1)).squareRoot()
    }
}

extension [Number] {
    /// Returns the number that a sort would put at a position, and moves the lesser ones before it, without that sort.
    fileprivate mutating func select(_ position: Int) -> Number {
        var rest = indices
        while let pivot = rest.randomElement().map({ self[$0] }) {
            let (equal, greater) = withUnsafeMutableBufferPointer { all in
                let equal = all[rest].partition { $0 >= pivot }
                return (equal, position < equal ? equal : all[equal..<rest.upperBound].partition { $0 > pivot })
            }
            rest = position < equal ? rest.lowerBound..<equal : position < greater ? 0..<0 : greater..<rest.upperBound
        }
        return self[position]
    }
}
