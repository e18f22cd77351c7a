import Failures

/// The five operators of arithmetic.
package enum Arithmetic: String, CaseIterable, Sendable {
    case plus = "+"
    case minus = "-"
    case times = "*"
    case over = "/"
    case modulo = "%"

    package init?(sign: UInt8) {
        switch Unicode.Scalar(sign) {
        case "+": self = .plus
        case "-": self = .minus
        case "*": self = .times
        case "/": self = .over
        case "%": self = .modulo
        default: return nil
        }
    }

    /// The significant digits of a result that cannot be exact.
    private static let precision: Int = 15

    /// The exact result where 18 digits hold it, and else one of 15 digits; `nil` after a division by zero.
    ///
    /// Whole numbers are never rounded to another whole number. That is a mistake.
    package func apply(_ left: Number, _ right: Number) throws -> Number? {
        if self == .over || self == .modulo, right == Number(0) { return nil }
        if let exact = exactResult(left, right) { return exact }
        let real = approximateResult(left.approximation, right.approximation)
        let keepsWholeDigits = self == .over && abs(real) < 1e15
        if left.isWhole, right.isWhole, !keepsWholeDigits {
            throw Failure(ValueProblem.inexact("\(left) \(rawValue) \(right)"))
        }
        return Number(real)?.rounded(toDigits: Self.precision)
    }

    private func exactResult(_ left: Number, _ right: Number) -> Number? {
        guard case .short(let leftDigits, let leftScale) = left, case .short(let rightDigits, let rightScale) = right,
            let (first, second, scale) = Number.aligned(left, right)
        else { return nil }
        let result: (digits: Int128, scale: Int)
        switch self {
        case .plus: result = (first + second, scale)
        case .minus: result = (first - second, scale)
        case .times: result = (Int128(leftDigits) * Int128(rightDigits), Int(leftScale + rightScale))
        case .modulo: result = (first % second, scale)
        case .over:
            guard first % second == 0 else { return nil }
            result = (first / second, 0)
        }
        guard let digits = Int(exactly: result.digits), result.scale <= Number.largestScale else { return nil }
        let number = Number(digits: digits, scale: result.scale)
        return number.fitsMachineNumber ? number : nil
    }

    private func approximateResult(_ left: Double, _ right: Double) -> Double {
        switch self {
        case .plus: left + right
        case .minus: left - right
        case .times: left * right
        case .over: left / right
        case .modulo: left.truncatingRemainder(dividingBy: right)
        }
    }
}

extension Number {
    /// The number with so many significant digits, which hides the errors of binary arithmetic. Whole digits all stay.
    package func rounded(toDigits count: Int) -> Number {
        guard case .short(let digits, let scale) = self else { return self }
        let length = Self.powersOfTen.prefix { $0 <= digits.magnitude }.count
        let dropped = min(length - count, Int(scale))
        guard dropped > 0 else { return self }
        let power = Self.powersOfTen[dropped]
        let (kept, rest) = digits.quotientAndRemainder(dividingBy: power)
        return Number(digits: kept + (rest.magnitude * 2 >= power ? digits.signum() : 0), scale: Int(scale) - dropped)
    }
}
