import Failures
import JSON
import ModuleKit

/// The totals of one group's values. It keeps only what the wanted statistics need: a sum holds no values.
package struct Tally {
    package enum Statistic: String, CaseIterable, Sendable {
        case count, sum, mean, median, min, max
    }

    package private(set) var count: Int = 0
    private var sum: ExactSum = .init()
    private var values: [ExactNumber] = []
    private var least: (value: Comparand, json: JSON)?
    private var greatest: (value: Comparand, json: JSON)?
    private let sums: Bool
    private let keepsValues: Bool
    private let keepsExtremes: Bool

    package init(_ wanted: [Statistic]) {
        sums = wanted.contains(.sum) || wanted.contains(.mean)
        keepsValues = wanted.contains(.median)
        keepsExtremes = wanted.contains(.min) || wanted.contains(.max)
    }

    /// Passes over an empty value, and throws for one that cannot be totalled.
    package mutating func add(_ json: JSON, at path: JSONPath, zone: Zone) throws {
        if !keepsValues, !keepsExtremes, let integer = json.smallInteger {
            count += 1
            return sum.add(integer)
        }
        let value = Comparand(json, zone: zone)
        guard !value.isEmpty, json.text != nil || json.kind != .string else { return }
        let takesDates = !sums && !keepsValues
        switch value {
        case .number(let number) where least?.value.isMoment != true:
            guard ExactSum.takes(number) else {
                throw Failure(ValueProblem.tooManyDigits(json.plainText, limit: ExactSum.digitLimit))
            }
            if sums { sum.add(number) }
            if keepsValues { values.append(number) }
        case .moment where takesDates && least?.value.isMoment != false:
            break
        default:
            let ambiguity =
                value.ambiguousNumber.map(ValueProblem.ambiguousNumber)
                ?? value.ambiguousDate.map(ValueProblem.ambiguousDate)
            throw Failure(
                ambiguity ?? ValueProblem.notANumber(json.plainText, path: path.description, takesDates: takesDates))
        }
        count += 1
        guard keepsExtremes else { return }
        if least.map({ value < $0.value }) ?? true { least = (value, value.magnitude?.json ?? json.detached) }
        if greatest.map({ $0.value < value }) ?? true { greatest = (value, value.magnitude?.json ?? json.detached) }
    }

    /// Null where there were no values, except that their count and their sum are 0.
    package func result(_ statistic: Statistic) -> JSON {
        switch statistic {
        case .count: JSON(count)
        case .sum: sum.value.json
        case .mean: count == 0 ? .null : sum.divided(by: count).json
        case .median: Self.median(of: values)?.json ?? .null
        case .min: least?.json ?? .null
        case .max: greatest?.json ?? .null
        }
    }

    package static func median(of values: [ExactNumber]) -> ExactNumber? {
        guard !values.isEmpty else { return nil }
        let sorted = values.sorted()
        var middle = ExactSum()
        for position in [(sorted.count - 1) / 2, sorted.count / 2] { middle.add(sorted[position]) }
        return middle.divided(by: 2)
    }
}
