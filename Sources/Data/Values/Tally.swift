import Failures
import JSON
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
    private var least: Extreme?
    private var greatest: Extreme?
    private let sums: Bool
    private let keepsNumbers: Bool
    private let keepsExtremes: Bool

    /// A date comes out as it was written.
    private struct Extreme {
        let value: Value
        let json: JSON
    }

    package init(_ wanted: [Statistic]) {
        sums = wanted.contains(.sum) || wanted.contains(.mean)
        keepsNumbers = wanted.contains(.median)
        keepsExtremes = wanted.contains(.min) || wanted.contains(.max)
    }

    /// Passes over an empty cell, and throws for one that cannot be totalled.
    package mutating func add(_ cell: JSON, readAs reading: Reading) throws {
        let value = try reading.figure(of: cell)
        let takesDates = !sums && !keepsNumbers
        switch value {
        case .empty: return
        case .number(let figure): try add(figure)
        case .moment where takesDates: count += 1
        default: throw Failure(ValueProblem.otherKind(cell.plainText, wanted: takesDates ? .numberOrDate : .number))
        }
        guard keepsExtremes else { return }
        if try isNew(value, of: cell, beyond: least, .less, zone: reading.zone) { least = extreme(value, of: cell) }
        if try isNew(value, of: cell, beyond: greatest, .greater, zone: reading.zone) {
            greatest = extreme(value, of: cell)
        }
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

    private func isNew(_ value: Value, of cell: JSON, beyond old: Extreme?, _ side: Ordering, zone: Zone) throws -> Bool
    {
        guard let old else { return true }
        guard let order = try value.compared(to: old.value, zone: zone) else {
            throw Failure(ValueProblem.otherKind(cell.plainText, wanted: .likeTheOthers))
        }
        return order == side
    }

    private func extreme(_ value: Value, of cell: JSON) -> Extreme {
        guard case .number(let figure) = value else { return Extreme(value: value, json: cell.detached) }
        return Extreme(value: value, json: cell.kind == .number ? cell.detached : figure.number.json)
    }

    /// Null where there were no values, except that their count and their sum are 0.
    package func result(_ statistic: Statistic) -> JSON {
        switch statistic {
        case .min: least?.json ?? .null
        case .max: greatest?.json ?? .null
        default: number(statistic)?.json ?? .null
        }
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
        let sorted = numbers.sorted()
        var middle = Sum()
        for position in [(sorted.count - 1) / 2, sorted.count / 2] { try? middle.add(sorted[position]) }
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
