import JSON
import Text
import Time

extension Reading {
    /// Whether a column of text can become one of numbers, in a request or a typed file, and lose nothing.
    ///
    /// It cannot with a code such as `007`, `+4712345` or `32E0134`, with two currencies, or with `3.10` beside `3.9`.
    /// Throws if the cells are numbers whose decimal mark is not known.
    package func holdsOnlyNumbers(_ cells: some Sequence<JSON>) throws -> Bool {
        guard kind == .numbers else { return false }
        var units = UnitWatch()
        var (longestPadded, shortestFraction) = (0, Int.max)
        for json in cells {
            let value = try figure(of: json)
            if value.isEmpty { continue }
            guard case .number(let figure) = value, !figure.isCode, figure.number.approximation.isFinite,
                (try? units.take(figure.unit)) != nil, !json.withCell(\.looksLikeCode)
            else { return false }
            guard json.kind == .string, figure.unit == nil else { continue }
            let fraction = json.withCell { $0.fraction(after: notation.decimal ?? .point) }
            if fraction.endsInZero, fraction.length > 1 { longestPadded = max(longestPadded, fraction.length) }
            if fraction.length > 0 { shortestFraction = min(shortestFraction, fraction.length) }
        }
        return longestPadded <= shortestFraction
    }

    /// A cell as text for a column whose numbers have this decimal mark. Only a number with another mark is respelt.
    package func spelling(of json: JSON, withDecimal mark: DecimalMark?) throws -> String {
        let text = json.plainText
        guard let mark, kind == .numbers, text.contains(where: { $0 == "." || $0 == "," }),
            case .number(let figure) = try figure(of: json), mark != (json.kind == .number ? .point : notation.decimal)
        else { return text }
        let digits = figure.number.description.replacing(".", with: mark == .comma ? "," : ".")
        return digits + (figure.unit.map { " \($0)" } ?? "")
    }

    /// A date that names no zone, as `2025-01-31` or `2025-01-31T09:00:00`. `nil` for any other cell, and for one in doubt.
    package func inISOForm(_ json: JSON) -> JSON? {
        func moment(in zone: Zone) -> Moment? {
            if case .moment(let moment)? = try? self.in(zone).figure(of: json) { moment } else { nil }
        }
        guard json.double == nil, let shown = moment(in: .utc), shown != moment(in: .fixed(secondsEast: 3600)),
            shown.nanoseconds == 0
        else { return nil }
        let time = shown.date.clockTime(in: .utc).replacing(" ", with: "T")
        return JSON(json.plainText.contains(":") ? time : String(time.prefix(10)))
    }

    /// A cell of such a column as a number, or null.
    package func typed(_ json: JSON) throws -> JSON {
        guard json.kind == .string else { return json }
        return if case .number(let figure) = try figure(of: json) { figure.number.json } else { .null }
    }
}

extension Cell {
    /// Whether a string is more likely a telephone number or a hash than the number that it spells.
    package var looksLikeCode: Bool {
        guard kind == .string else { return false }
        let hasExponent = zip(bytes, bytes.dropFirst()).contains { $0.isDigit && $1.lowercased == UInt8(ascii: "e") }
        return bytes.first == UInt8(ascii: "+") || (hasExponent && Number(plain: bytes) != nil)
    }

    fileprivate func fraction(after mark: DecimalMark) -> (length: Int, endsInZero: Bool) {
        guard let position = bytes.lastIndex(where: { DecimalMark(byte: $0) == mark }) else { return (0, false) }
        let digits = bytes[(position + 1)...].prefix(while: \.isDigit)
        return (digits.count, digits.last == UInt8(ascii: "0"))
    }
}
