import Failures
import JSON

/// A sum of numbers that is never rounded.
package struct Sum: Sendable {
    /// The short numbers, at the largest scale that any has had.
    private var digits: Int128 = 0
    private var scale: UInt8 = 0
    /// What `digits` could not take.
    private var rest: ExactSum?
    /// How many infinities are in it, of either sign.
    private var infinities: (positive: Int, negative: Int) = (0, 0)

    package init() {}

    /// With `negated`, it takes out a number that was added before, as a window does that moves on.
    package mutating func add(_ number: Number, negated: Bool = false) throws {
        switch number {
        case .short(let own, let ownScale) where addShort(negated ? -Int128(own) : Int128(own), scale: ownScale): break
        case .infinite(isNegative: true): infinities.negative += negated ? -1 : 1
        case .infinite(isNegative: false): infinities.positive += negated ? -1 : 1
        default:
            guard let exact = number.exact, ExactSum.takes(exact) else {
                throw Failure(ValueProblem.tooManyDigits(number.description, limit: ExactSum.digitLimit))
            }
            rest = rest ?? ExactSum()
            rest?.add(exact, negated: negated)
        }
    }

    /// Returns whether there was room.
    private mutating func addShort(_ addend: Int128, scale addendScale: UInt8) -> Bool {
        let common = max(scale, addendScale)
        let own =
            common == scale
            ? (partialValue: digits, overflow: false)
            : digits.multipliedReportingOverflow(by: Int128(Number.powersOfTen[Int(common - scale)]))
        let sum = own.partialValue.addingReportingOverflow(
            addend &* Int128(Number.powersOfTen[Int(common - addendScale)]))
        guard !own.overflow, !sum.overflow else { return false }
        (digits, scale) = (sum.partialValue, common)
        return true
    }

    /// `nil` if infinities of both signs are in it.
    package var value: Number? { divided(by: 1) }

    /// The quotient, with all its whole digits and at least 15 significant ones.
    package func divided(by divisor: Int) -> Number? {
        if infinities != (0, 0) {
            return infinities.positive > 0 && infinities.negative > 0
                ? nil : .infinite(isNegative: infinities.negative > 0)
        }
        if rest == nil, digits % Int128(divisor) == 0, let quotient = Int(exactly: digits / Int128(divisor)) {
            return Number(digits: quotient, scale: Int(scale))
        }
        var all = rest ?? ExactSum()
        if let short = ExactNumber("\(digits)e-\(scale)") { all.add(short) }
        return Number(divisor == 1 ? all.value : all.divided(by: divisor))
    }
}
