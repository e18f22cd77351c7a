import Text

/// A decimal number of any size and precision, which compares without rounding.
package struct ExactNumber: Comparable, Sendable {
    /// The nearest `Double`. It settles every comparison but a tie.
    package let approximation: Double
    private let text: String

    /// Accepts what JSON does, and also `+1`, `007`, `.5` and `5.`.
    package init?(_ text: String) {
        guard text.utf8.allSatisfy({ $0.isDigit || "+-.eE".utf8.contains($0) }),
            let value = Int(text).map(Double.init) ?? Double(text)
        else {
            return nil
        }
        self.text = text
        approximation = value
    }

    package init(_ integer: Int) {
        text = String(integer)
        approximation = Double(integer)
    }

    /// The number, if it is whole and was written as plain digits.
    package var integer: Int? { Int(text) }

    /// Whether it is written with no fraction and no exponent.
    package var isWhole: Bool { text.utf8.dropFirst().allSatisfy(\.isDigit) }

    /// One spelling for all numbers of this value, and a valid JSON number: `1.50`, `+1.5` and `15e-1` give `1.5`.
    package var canonical: String {
        let (sign, point, digits) = parts
        guard sign != 0 else { return "0" }
        let minus = sign < 0 ? "-" : ""
        let text = String(decoding: digits, as: UTF8.self)
        switch point {
        case ..<(-64), 65...: return "\(minus)0.\(text)e\(point)"
        case ...0: return minus + "0." + String(repeating: "0", count: -point) + text
        case digits.count...: return minus + text + String(repeating: "0", count: point - digits.count)
        default: return minus + text.prefix(point) + "." + text.dropFirst(point)
        }
    }

    /// The number as JSON, spelt as it was if JSON allows that.
    package var json: JSON { (try? JSON(parsing: text)) ?? (try? JSON(parsing: canonical)) ?? .null }

    package static func == (left: ExactNumber, right: ExactNumber) -> Bool {
        left.approximation == right.approximation && (left.text == right.text || left.parts == right.parts)
    }

    package static func < (left: ExactNumber, right: ExactNumber) -> Bool {
        guard left.approximation == right.approximation else { return left.approximation < right.approximation }
        guard left.text != right.text else { return false }
        let first = left.parts
        let second = right.parts
        guard first.sign == second.sign else { return first.sign < second.sign }
        let (lower, upper) = first.sign < 0 ? (second, first) : (first, second)
        return lower.point == upper.point
            ? lower.digits.lexicographicallyPrecedes(upper.digits) : lower.point < upper.point
    }

    /// The value as sign × 0.digits × 10^point, with no zero at either end of the digits.
    package var parts: (sign: Int, point: Int, digits: [UInt8]) {
        let mantissa = text.utf8.prefix { $0 | 0x20 != UInt8(ascii: "e") }
        let power = text[mantissa.endIndex...].dropFirst()
        let exponent = power.isEmpty ? 0 : Int32(power) ?? (power.hasPrefix("-") ? .min : .max)
        let all = mantissa.filter(\.isDigit)
        var digits = Array(all.drop { $0 == UInt8(ascii: "0") })
        let point = mantissa.prefix { $0 != UInt8(ascii: ".") }.count(where: \.isDigit) - (all.count - digits.count)
        while digits.last == UInt8(ascii: "0") { digits.removeLast() }
        return digits.isEmpty ? (0, 0, []) : (text.hasPrefix("-") ? -1 : 1, point + Int(exponent), digits)
    }
}
