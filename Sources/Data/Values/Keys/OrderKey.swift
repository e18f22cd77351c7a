import JSON
import Text
import Time

/// Writes a column's cells as bytes whose order is that of their values, so that a sort compares nothing else.
///
/// Numbers come before dates, and those before text, which is ordered without regard to letter case. In a column of
/// numbers or dates, text stays behind them in either direction. Empty values always come last.
package struct OrderKey: Sendable {
    private enum Rank: UInt8 { case number = 1, moment, text, empty }

    private let isDescending: Bool
    private var units: UnitWatch = .init()

    package init(isDescending: Bool = false) { self.isDescending = isDescending }

    /// Takes note of the units that a copy of it has met.
    package mutating func takeUnits(of other: OrderKey) throws { try units.take(other.units.unit) }

    package mutating func append(_ cell: Cell, readAs reading: Reading, to key: inout [UInt8]) throws {
        let start = key.count
        key.append(0)
        // Most text is known by its first letter, and needs no `String`.
        let isText = cell.kind == .string && reading.kind == .words && cell.startsWithLetter
        let rank = try isText ? appendText(cell.bytes, to: &key) : append(reading.value(of: cell), of: cell, to: &key)
        let reversesRanks = isDescending && !reading.kind.isFigures && rank != .empty
        key[start] = reversesRanks ? Rank.empty.rawValue - rank.rawValue : rank.rawValue
        if isDescending { key.invert(from: start + 1) }
    }

    private mutating func append(_ value: Value, of cell: Cell, to key: inout [UInt8]) throws -> Rank {
        switch value {
        case .empty:
            return .empty
        case .number(let figure):
            try units.take(figure.unit)
            figure.number.appendOrder(to: &key)
            return .number
        case .moment(let moment):
            key.append(bigEndian: UInt64(truncatingIfNeeded: moment.seconds) ^ 1 << 63)
            key.append(bigEndian: UInt32(moment.nanoseconds))
            return .moment
        case .truth, .text, .container:
            return appendText(cell.bytes, to: &key)
        }
    }

    private func appendText(_ text: Bytes, to key: inout [UInt8]) -> Rank {
        // `9:20` comes before `10:00`.
        if text.count >= 4, text[0].isDigit, text[1] == UInt8(ascii: ":") { key.append(UInt8(ascii: "0")) }
        text.withLowercased { key += $0 }
        key.append(0)
        return .text
    }
}

extension Number {
    /// A byte for the sign, the place of the point, the digits, and a zero. A negative number's are inverted.
    fileprivate func appendOrder(to key: inout [UInt8]) {
        let sign = if case .short(let digits, _) = self { digits.signum() } else { self < Number(0) ? -1 : 1 }
        if case .infinite = self { return key.append(UInt8(2 + sign * 2)) }
        guard sign != 0 else { return key.append(2) }
        let start = key.count
        let (point, leading, further) = orderParts
        let head = UInt128(2 + sign) << 80 | UInt128(UInt16(clamping: point + 1 << 15)) << 64 | UInt128(leading)
        withUnsafeBytes(of: head.bigEndian) { key += UnsafeRawBufferPointer(rebasing: $0.suffix(11)) }
        if let further { key += further }
        key.append(0)
        if sign < 0 { key.invert(from: start + 1) }
    }

    /// The digits before the point, the first 19 digits as one number, and any after those.
    private var orderParts: (point: Int, leading: UInt64, further: ArraySlice<UInt8>?) {
        let width = Self.largestScale + 1
        if case .short(let digits, let scale) = self {
            let length = Self.powersOfTen.firstIndex { $0 > digits.magnitude } ?? width
            return (length - Int(scale), UInt64(digits.magnitude) * UInt64(Self.powersOfTen[width - length]), nil)
        }
        let (_, point, digits) = exact?.parts ?? (0, 0, [])
        let leading = (digits + repeatElement(UInt8(ascii: "0"), count: width)).prefix(width)
        return (point, leading.reduce(0) { $0 * 10 + UInt64($1 - UInt8(ascii: "0")) }, digits.dropFirst(width))
    }
}

extension [UInt8] {
    fileprivate mutating func invert(from start: Int) {
        withUnsafeMutableBufferPointer { for position in start..<$0.count { $0[position] = ~$0[position] } }
    }
}
