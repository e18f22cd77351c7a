import Essentials
import JSON
import Text

/// A decimal number, which compares without rounding. Nearly all fit the short form, and then cost no allocation.
package enum Number: Sendable {
    /// `digits` with the point `scale` places from its end, and no zero at the end of the fraction.
    case short(digits: Int, scale: UInt8)
    /// Only for a number that the short form cannot hold.
    indirect case long(ExactNumber)
    case infinite(isNegative: Bool)

    static let largestScale: Int = 18
    static let powersOfTen: [Int] = (0...largestScale).map { (0..<$0).reduce(1) { power, _ in power * 10 } }

    package init(_ integer: Int) { self = .short(digits: integer, scale: 0) }

    init(digits: Int, scale: Int) {
        var (digits, scale) = (digits, scale)
        while scale > 0, digits % 10 == 0 {
            digits /= 10
            scale -= 1
        }
        self = .short(digits: digits, scale: UInt8(scale))
    }

    package init(_ exact: ExactNumber) {
        let canonical = exact.canonical
        let fraction = canonical.utf8.drop { $0 != UInt8(ascii: ".") }.dropFirst()
        if fraction.count <= Self.largestScale, let digits = Int(canonical.replacing(".", with: "")) {
            self.init(digits: digits, scale: fraction.count)
        } else {
            self = .long(exact)
        }
    }

    /// Reads a number as programs write it: `-12.5`, `+7`, `.5` or `1e-3`.
    package init?(plain bytes: Bytes) {
        let isNegative = bytes.first == UInt8(ascii: "-")
        let hasSign = isNegative || bytes.first == UInt8(ascii: "+")
        var (digits, count) = (0, 0)
        var countBeforePoint: Int?
        for byte in bytes.dropFirst(hasSign ? 1 : 0) {
            if byte.isDigit, count < Self.largestScale {
                digits = digits &* 10 &+ Int(byte &- UInt8(ascii: "0"))
                count &+= 1
            } else if byte == UInt8(ascii: "."), countBeforePoint == nil {
                countBeforePoint = count
            } else {
                let mayBeLong = count > 0 && (byte.isDigit || byte.lowercased == UInt8(ascii: "e"))
                guard mayBeLong, let exact = ExactNumber(String(bytes)) else { return nil }
                self.init(exact)
                return
            }
        }
        guard count > 0 else { return nil }
        self.init(digits: isNegative ? -digits : digits, scale: count - (countBeforePoint ?? count))
    }

    /// The shortest decimal that reads back as this `Double`; `nil` for NaN.
    package init?(_ real: Double) {
        guard !real.isNaN else { return nil }
        guard real.isFinite else {
            self = .infinite(isNegative: real < 0)
            return
        }
        for scale in 0...6 {
            let power = Double(Self.powersOfTen[scale])
            let scaled = (real * power).rounded()
            guard abs(scaled) < 1e15, scaled / power == real else { continue }
            self = .short(digits: Int(scaled), scale: UInt8(scale))
            return
        }
        guard let exact = ExactNumber(real.description) else { return nil }
        self.init(exact)
    }

    package var integer: Int? { if case .short(let digits, 0) = self { digits } else { nil } }

    /// The nearest `Double`.
    package var approximation: Double {
        switch self {
        case .short(let digits, let scale) where digits.magnitude < 1 << 53:
            Double(digits) / Double(Self.powersOfTen[Int(scale)])
        case .infinite(let isNegative): isNegative ? -.infinity : .infinity
        default: exact?.approximation ?? 0
        }
    }

    /// Whether SQLite's integers or reals hold it, so that it is told from every neighbour.
    package var fitsMachineNumber: Bool {
        switch self {
        case .short(let digits, let scale) where scale == 0 || digits.magnitude < 1_000_000_000_000_000: true
        case .infinite: true
        default: !isWhole && Number(approximation) == self
        }
    }

    package var isWhole: Bool {
        switch self {
        case .short(_, let scale): scale == 0
        case .long(let exact): exact.isWhole
        case .infinite: false
        }
    }

    /// `nil` for an infinity.
    var exact: ExactNumber? { if case .long(let exact) = self { exact } else { ExactNumber(description) } }

    /// JSON has no infinity, so that is a string.
    package var json: JSON {
        if case .infinite = self { return JSON(description) }
        return (try? JSON(parsing: description)) ?? .null
    }
}

extension Number: CustomStringConvertible {
    /// One spelling for all numbers of this value.
    package var description: String { withSpelling { String($0) } }

    /// Lends the ``description``, which then needs no allocation.
    package func withSpelling<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        switch self {
        case .long(let exact): return try exact.canonical.withBytes(body)
        case .infinite(let isNegative): return try (isNegative ? "-Inf" : "+Inf").withBytes(body)
        case .short(let digits, let scale):
            // Room for a sign, a point, and the 19 digits of the largest number, which are written from the last.
            return try withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 24) { text in
                var (rest, start) = (digits.magnitude, text.count)
                func prepend(_ byte: UInt8) {
                    start -= 1
                    text[start] = byte
                }
                for place in 0... {
                    if place == scale, place > 0 { prepend(UInt8(ascii: ".")) }
                    prepend(UInt8(ascii: "0") + UInt8(rest % 10))
                    rest /= 10
                    if rest == 0, place >= scale { break }
                }
                if digits < 0 { prepend(UInt8(ascii: "-")) }
                return try body(Bytes(rebasing: text[start...]))
            }
        }
    }

    /// Lends the number as a cell. JSON has no infinity, so that is a string.
    package func withCell(_ body: (Cell) -> Void) {
        withSpelling { body(Cell(infinitySign == 0 ? .number : .string, $0)) }
    }

    /// Appends the ``description``.
    package func write(to bytes: inout [UInt8]) { withSpelling { bytes += $0 } }
}

extension Cells {
    package func append(_ number: Number) { number.withCell(append) }
}

extension Number: Comparable {
    package static func < (left: Number, right: Number) -> Bool {
        if let (first, second, _) = aligned(left, right) { return first < second }
        guard let first = left.exact, let second = right.exact else { return left.infinitySign < right.infinitySign }
        return first < second
    }

    fileprivate var infinitySign: Int { if case .infinite(let isNegative) = self { isNegative ? -1 : 1 } else { 0 } }

    /// The digits of two short numbers at one scale.
    static func aligned(_ left: Number, _ right: Number) -> (left: Int128, right: Int128, scale: Int)? {
        guard case .short(let first, let firstScale) = left, case .short(let second, let secondScale) = right else {
            return nil
        }
        guard firstScale != secondScale else { return (Int128(first), Int128(second), Int(firstScale)) }
        let scale = max(firstScale, secondScale)
        return (
            Int128(first) &* Int128(powersOfTen[Int(scale - firstScale)]),
            Int128(second) &* Int128(powersOfTen[Int(scale - secondScale)]), Int(scale)
        )
    }
}
