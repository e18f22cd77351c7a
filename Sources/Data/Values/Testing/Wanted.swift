import Essentials
import JSON
import Text
import Time

/// What a cell is tested against: something that was typed, or another cell.
package struct Wanted {
    let spelling: String
    let value: Value
    /// The whole day, month or year that it names, which is what it means beside a date.
    private(set) var period: Range<Moment>?
    /// Whether a string must be spelt just so: it is a number in quotes, or one with a leading zero.
    private(set) var isCode: Bool = false
    /// Whether it is an unquoted `null`, which also stands for what is null or missing.
    private(set) var matchesNull: Bool = false

    /// - Parameter column: The reading of the cells that it will be set against, which settles `1,200` and `04/03/2024`.
    package init(
        typed text: String, isQuoted: Bool = false, isKeyword: Bool = true, beside column: Reading,
        calendar: LocalCalendar
    ) throws {
        spelling = text
        matchesNull = text == "null" && isKeyword
        period = calendar.period(text)
        if let container = text.withBytes(JSON.init(container:)) {
            value = .container(container)
        } else if let moment = Date(relative: text, now: calendar.now) {
            value = .moment(Moment(moment))
        } else {
            value = try Self.value(typed: text, beside: column)
        }
        switch value {
        case .number(let figure):
            isCode = figure.isCode || (isQuoted && text.withBytes(Number.init(plain:)) != nil)
            period = period ?? figure.number.integer.flatMap(calendar.period(ofYear:))
        case .moment(let moment) where period == nil && text.contains(where: "/.".contains) && !text.contains(":"):
            period = calendar.period(of: Day(containing: moment.date, zone: calendar.zone))
        default:
            break
        }
    }

    /// Text, whatever it spells.
    package init(text: String) { (spelling, value) = (text, .text(text)) }

    package var isEmpty: Bool { value.isEmpty }

    /// A cell of the same row, or of kept rows.
    package init(cell: JSON, readAs reading: Reading, calendar: LocalCalendar) throws {
        spelling = cell.plainText
        value = try cell.isContainer && !cell.isEmpty ? .container(cell) : reading.value(of: cell)
        // A day stands for all of it, as a typed one does. A month is text until it is set against a date.
        guard cell.kind == .string, !spelling.contains(":") else { return }
        if case .moment(let moment) = value {
            period = calendar.period(of: Day(containing: moment.date, zone: calendar.zone))
        } else if spelling.utf8.count == 7, spelling.utf8.first?.isDigit == true {
            period = calendar.period(spelling)
        }
    }

    private static func value(typed text: String, beside column: Reading) throws -> Value {
        guard !text.isEmpty else { return .empty }
        // `NA` is asked for by its spelling, and among words even `04/03/2024` is.
        guard column.kind.isFigures else {
            return (try? column.forTypedValues.figure(of: JSON(text))).ifFilled(else: text)
        }
        return Optional(try column.forTypedValues.figure(of: JSON(text))).ifFilled(else: text)
    }

    /// Whether it is a number or a date, so that cells are read as such for it.
    var isFigure: Bool {
        switch value {
        case .number, .moment: true
        default: period != nil
        }
    }
}

extension Value? {
    fileprivate func ifFilled(else text: String) -> Value { flatMap { $0.isEmpty ? nil : $0 } ?? .text(text) }
}
