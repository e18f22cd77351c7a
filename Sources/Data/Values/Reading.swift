import Failures
import JSON
import Text
import Time

/// How the cells of one column are read. A ``Survey`` settles it once, and it then serves any core.
///
/// ```swift
/// var survey = Survey(calendar: calendar)
/// for cell in cells { survey.take(cell) }
/// let amounts = try cells.map { [reading = survey.reading] in try reading.figure(of: $0) }
/// ```
package struct Reading: Sendable {
    /// What most of a column's values are.
    package enum Kind: Sendable {
        case unknown, numbers, dates, truths, words

        package var isFigures: Bool { self == .numbers || self == .dates }
    }

    /// No number or date is written with more bytes, unless it is only digits.
    private static let longestFigure: Int = 80

    package internal(set) var kind: Kind = .unknown
    package internal(set) var notation: Notation
    /// Whether the user has named a notation, so that cells may differ in theirs.
    var isLenient: Bool
    package private(set) var zone: Zone

    /// For values that belong to no column, such as those that were typed.
    package init(notation: Notation = Notation(decimal: .point), zone: Zone) {
        self.notation = notation
        self.zone = zone
        isLenient = true
    }

    /// The cell among the others of its column. Among words, `NA` and `1,200` are words.
    package func value(of json: JSON) throws -> Value { try json.withCell(value) }

    package func value(of cell: Cell) throws -> Value {
        guard cell.kind == .string, !kind.isFigures, !cell.bytes.isEmpty else { return try figure(of: cell) }
        if let truth = cell.bytes.truth { return .truth(truth) }
        guard cell.bytes.count <= Self.longestFigure, !cell.startsWithLetter else { return .text(String(cell.bytes)) }
        if Number(plain: cell.bytes) != nil, let written = WrittenNumber(cell.bytes) { return .number(written.figure) }
        return Moment(cell.bytes, zone: zone).map(Value.moment) ?? .text(String(cell.bytes))
    }

    /// The cell where a number or a date is wanted, as in a total.
    package func figure(of json: JSON) throws -> Value { try json.withCell(figure) }

    package func figure(of cell: Cell) throws -> Value {
        switch cell.kind {
        case .null: return .empty
        case .boolean: return .truth(cell.bytes.truth == true)
        case .array, .object: return cell.bytes.count == 2 ? .empty : .container(cell.json)
        case .number:
            guard let number = Number(plain: cell.bytes) else { return .empty }
            return (kind == .dates ? Moment(number, zone: zone) : nil).map(Value.moment) ?? Value(number)
        case .string:
            return try cell.bytes.withFigureText { try figure(spelt: $0) } ?? .text(String(cell.bytes))
        }
    }

    /// `nil` for text.
    private func figure(spelt text: Bytes) throws -> Value? {
        if kind == .dates, let date = WrittenDate(text, zone: zone) {
            return .moment(try moment(of: date, spelt: text))
        }
        if let written = WrittenNumber(text) {
            let figure = try figure(of: written, spelt: text)
            return (kind == .dates ? Value.number(figure).moment(in: zone) : nil).map(Value.moment) ?? .number(figure)
        }
        if text.isMissingMark { return .empty }
        if let truth = text.truth { return .truth(truth) }
        return try WrittenDate(text, zone: zone).map { .moment(try moment(of: $0, spelt: text)) }
    }

    private func figure(of written: WrittenNumber, spelt text: Bytes) throws -> Figure {
        switch written.marks {
        case .lone:
            guard let decimal = notation.decimal else { throw Failure(ValueProblem.ambiguousNumber(String(text))) }
            return written.figure(withDecimal: decimal)
        case .show(let mark) where mark.other == notation.decimal && !isLenient:
            throw Failure(ValueProblem.otherDecimalMark(String(text), column: mark.other))
        case .show, .none:
            return written.figure
        }
    }

    private func moment(of date: WrittenDate, spelt text: Bytes) throws -> Moment {
        switch date {
        case .either(let dayFirst, let monthFirst):
            guard let order = notation.dates else { throw Failure(ValueProblem.ambiguousDate(String(text))) }
            return order == .dayFirst ? dayFirst : monthFirst
        case .certain(let moment, let shown):
            if let shown, let order = notation.dates, shown != order, !isLenient {
                throw Failure(ValueProblem.otherDateOrder(String(text), column: order))
            }
            return moment
        }
    }

    /// The same reading, with times that have no offset in another zone.
    package func `in`(_ other: Zone?) -> Reading {
        var reading = self
        reading.zone = other ?? zone
        return reading
    }

    /// The reading of what is typed beside this column. It has the column's notation, and else that of programs.
    package var forTypedValues: Reading {
        Reading(notation: Notation(decimal: notation.decimal ?? .point, dates: notation.dates), zone: zone)
    }
}
