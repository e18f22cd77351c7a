/// A sum of decimal numbers that is never rounded.
package struct ExactSum: Sendable {
    /// Numbers with digits further than this from the decimal point are refused, so that no sum grows without end.
    package static let digitLimit: Int = 1000
    /// The significant digits of a quotient that does not come out even.
    private static let precision: Int = 15

    /// Most numbers are small and whole, and need no more than this.
    private var whole: Int128 = 0
    /// The sum of the digits at each power of ten. They are carried only when the sum is read.
    private var columns: [Int: Int] = [:]

    package init() {}

    /// Whether a number is within ``digitLimit``, as every one that is added must be.
    package static func takes(_ number: ExactNumber) -> Bool {
        guard number.integer == nil else { return true }
        let (_, point, digits) = number.parts
        return point <= digitLimit && point - digits.count >= -digitLimit
    }

    package mutating func add(_ number: ExactNumber, negated: Bool = false) {
        if let integer = number.integer { return whole += Int128(integer) * (negated ? -1 : 1) }
        addDigits(of: number, negated: negated)
    }

    private mutating func addDigits(of number: ExactNumber, negated: Bool) {
        let (sign, point, digits) = number.parts
        for (position, digit) in digits.enumerated() {
            columns[point - 1 - position, default: 0] += Int(digit - UInt8(ascii: "0")) * (negated ? -sign : sign)
        }
    }

    package var value: ExactNumber {
        let (isNegative, digits, exponent) = decimal
        return Self.number(isNegative: isNegative, digits: digits, exponent: exponent)
    }

    /// The quotient, with all its whole digits and at least 15 significant ones.
    package func divided(by divisor: Int) -> ExactNumber {
        let (isNegative, digits, lowest) = decimal
        let leastLength = max(Self.precision, digits.drop { $0 == 0 }.count + 1)
        var exponent = lowest + digits.count
        var dividend = digits[...]
        var quotient: [Int] = []
        var remainder = 0
        while !dividend.isEmpty || (remainder != 0 && (quotient.count < leastLength || exponent > 0)) {
            remainder = remainder * 10 + (dividend.popFirst() ?? 0)
            if !quotient.isEmpty || remainder >= divisor { quotient.append(remainder / divisor) }
            remainder %= divisor
            exponent -= 1
        }
        if remainder * 2 >= divisor, remainder != 0, !quotient.isEmpty {
            quotient[quotient.count - 1] += 1
            quotient = Self.carried(quotient.reversed() + [0]).digits.reversed()
        }
        return Self.number(isNegative: isNegative, digits: quotient, exponent: exponent)
    }

    /// The sum as digits, the most significant first, and the power of ten of the last.
    private var decimal: (isNegative: Bool, digits: [Int], exponent: Int) {
        var all = self
        if let number = ExactNumber(String(whole)) { all.addDigits(of: number, negated: false) }
        let lowest = all.columns.keys.min() ?? 0
        // Room for what is carried out of the top column.
        let sums = (lowest...(all.columns.keys.max() ?? 0) + 20).map { all.columns[$0] ?? 0 }
        let positive = Self.carried(sums)
        let digits = positive.isNegative ? Self.carried(sums.map(-)).digits : positive.digits
        return (positive.isNegative, digits.reversed(), lowest)
    }

    /// Turns sums of digits, the least significant first, into single digits.
    private static func carried(_ sums: [Int]) -> (digits: [Int], isNegative: Bool) {
        var carry = 0
        let digits = sums.map { sum in
            let digit = ((sum + carry) % 10 + 10) % 10
            carry = (sum + carry - digit) / 10
            return digit
        }
        return (digits, carry < 0)
    }

    private static func number(isNegative: Bool, digits: [Int], exponent: Int) -> ExactNumber {
        let spelling = (isNegative ? "-0" : "0") + digits.map(String.init).joined() + "e\(exponent)"
        return ExactNumber(spelling).flatMap { ExactNumber($0.canonical) } ?? ExactNumber(0)
    }
}
