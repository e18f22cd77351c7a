import Failures
import JSON
import Platform
import Text
import Time

/// An operator and its right side, read once and then tried on the cells of one column.
package struct Condition {
    private enum Test {
        case equals(Wanted)
        case orders(Wanted)
        /// In lower case.
        case contains([UInt8])
        case matches(Pattern)
        case among(WantedList)
    }

    private let comparison: Operator
    private let test: Test
    private let reading: Reading

    package init(_ comparison: Operator, _ wanted: Wanted, cellsReadAs reading: Reading) throws {
        self.comparison = comparison
        self.reading = reading
        switch comparison {
        case .equal, .notEqual: test = .equals(wanted)
        case .contains, .lacks: test = .contains(wanted.spelling.withBytes { $0.withLowercased { Array($0) } })
        case .matches: test = .matches(try Pattern(wanted.spelling))
        case .among, .notAmong: test = .among(WantedList([wanted]))
        case .less, .atMost, .greater, .atLeast: test = .orders(wanted)
        }
    }

    /// For `in` and `not in`.
    package init(_ comparison: Operator, list: [Wanted], cellsReadAs reading: Reading) {
        self.comparison = comparison
        self.reading = reading
        test = .among(WantedList(list))
    }

    /// An array passes if any element does, and a negation if none passes its opposite. Against another array or an
    /// object, it is compared whole.
    package func holds(for json: JSON) throws -> Bool { try isMet(by: json) != comparison.isNegation }

    /// For a cell that is no array.
    package func holds(for cell: Cell) throws -> Bool { try isMet(by: cell) != comparison.isNegation }

    private func isMet(by json: JSON) throws -> Bool {
        guard json.kind == .array else { return try json.withCell(isMet) }
        if case .equals(let wanted) = test, case .container(let other) = wanted.value {
            if json.contents == other.contents { return true }
            guard other.kind == .object else { return false }
        }
        if json.isEmpty, case .equals(let wanted) = test, wanted.spelling == "[]" { return true }
        // An empty array is there, so it is like empty text, and not like null.
        return try (json.isEmpty ? [""] : json.elements).contains(where: isMet)
    }

    private func isMet(by cell: Cell) throws -> Bool {
        switch test {
        case .equals(let wanted): try wanted.equals(cell, readAs: reading)
        case .orders(let wanted): try order(of: cell, against: wanted).map(comparison.admits) == true
        case .contains(let part): part.isEmpty || cell.text.withLowercased { $0.contains(part) }
        case .matches(let pattern): try pattern.isFound(in: cell.text)
        case .among(let list): try list.contains(cell, readAs: reading)
        }
    }

    /// `nil` where either side is empty.
    private func order(of cell: Cell, against wanted: Wanted) throws -> Ordering? {
        guard !wanted.value.isEmpty else { return nil }
        // Among words, such as the months that `month()` gives, `2025-01` and `today` are words too.
        guard wanted.isFigure, !(wanted.value.isText && reading.kind == .words) else {
            return try orderAsText(cell, against: wanted)
        }
        let value = try reading.figure(of: cell)
        if value.isEmpty { return nil }
        if let order = wanted.orderInPeriod(of: value, zone: reading.zone) { return order }
        if let order = try value.compared(to: wanted.value, zone: reading.zone) { return order }
        let wantsNumber = if case .number = wanted.value { true } else { false }
        throw Failure(ValueProblem.otherKind(String(cell.bytes), wanted: wantsNumber ? .number : .date))
    }

    private func orderAsText(_ cell: Cell, against wanted: Wanted) throws -> Ordering? {
        guard !reading.kind.isFigures else { throw Failure(ValueProblem.orderedAgainstText(wanted.spelling)) }
        guard !cell.text.isEmpty else { return nil }
        var (order, own, other) = (OrderKey(), [UInt8](), [UInt8]())
        try order.append(cell, readAs: reading, to: &own)
        try wanted.spelling.withBytes { try order.append(Cell(.string, $0), readAs: reading, to: &other) }
        return own == other ? .equal : own.lexicographicallyPrecedes(other) ? .less : .greater
    }
}

extension Wanted {
    func equals(_ cell: Cell, readAs reading: Reading) throws -> Bool {
        if cell.kind == .null { return matchesNull || value.isEmpty }
        if spelling.withBytes({ $0.compared(to: cell.bytes) == 0 }) { return true }
        if cell.kind == .string, isCode || (value.isText && period == nil) { return false }

        let own = try reading.value(of: cell)
        if let order = orderInPeriod(of: own, zone: reading.zone) { return order == .equal }
        switch value {
        case .number(let figure) where isCode: return own.isEqual(to: Value(figure.number), zone: reading.zone)
        case .container(let other) where cell.kind == .string:
            return JSON(container: cell.bytes)?.contents == other.contents
        default: return own.isEqual(to: value, zone: reading.zone)
        }
    }

    /// Where a date stands to the day, month or year that this names; `nil` if they are not such a pair.
    fileprivate func orderInPeriod(of own: Value, zone: Zone) -> Ordering? {
        if case .number = own, case .number = value { return nil }
        guard let period, let moment = own.moment(in: zone) else { return nil }
        return moment < period.lowerBound ? .less : moment >= period.upperBound ? .greater : .equal
    }
}

extension Value {
    fileprivate var isText: Bool { if case .text = self { true } else { false } }
}

extension Cell {
    /// The bytes in which a search looks. Null, `[]` and `{}` have none.
    fileprivate var text: Bytes {
        let isEmpty = kind == .null || (bytes.count == 2 && (kind == .array || kind == .object))
        return isEmpty ? Bytes(start: nil, count: 0) : bytes
    }
}
