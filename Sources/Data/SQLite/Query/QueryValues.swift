import CSQLite
import Essentials
import Failures
import JSON
import Text
import Time
import Values

/// What the values of one query mean. Its functions and collations all ask here.
final class QueryValues {
    let columns: [QueryColumn]
    let calendar: LocalCalendar
    /// For text that belongs to no column.
    private let typed: Reading
    /// What a function has thrown, which SQLite itself could pass on only as words.
    var failure: (any Error)?

    init(columns: [QueryColumn], stated: Notation, calendar: LocalCalendar) {
        self.columns = columns
        self.calendar = calendar
        let notations = columns.map(\.reading.notation) + [stated]
        let notation = Notation(
            decimal: notations.lazy.compactMap(\.decimal).first ?? .point,
            dates: notations.lazy.compactMap(\.dates).first)
        typed = Reading(notation: notation, zone: calendar.zone)
    }

    var zone: Zone { calendar.zone }

    func argument(_ value: OpaquePointer?) -> Argument { Argument(value, columns: columns) }

    /// The value among the others of its column. Ordinary text is text.
    func value(of argument: Argument) throws -> Value {
        switch argument {
        case .null: .empty
        case .number(let number): Value(number)
        case .text(let bytes): .text(String(bytes))
        case .spelt(let cell, let column): try column?.reading.value(of: cell) ?? typed.figure(of: cell)
        }
    }

    /// The value where a number or a date is wanted.
    func figure(of argument: Argument, in zone: Zone? = nil) throws -> Value {
        switch argument {
        case .null, .number: try value(of: argument)
        case .text(let bytes): try typed.in(zone).figure(of: Cell(.string, bytes))
        case .spelt(let cell, let column): try (column?.reading ?? typed).in(zone).figure(of: cell)
        }
    }

    /// `nil` for an empty value. Booleans are 1 and 0, and anything else is a mistake.
    func number(of argument: Argument) throws -> Figure? {
        switch try figure(of: argument) {
        case .empty: nil
        case .number(let figure): figure
        case .truth(let truth): Figure(Number(truth ? 1 : 0))
        default: throw Failure(ValueProblem.otherKind(argument.spelling, wanted: .number))
        }
    }

    /// `nil` for an empty value. A month or a year stands for its first moment.
    func moment(of argument: Argument, in zone: Zone? = nil) throws -> Moment? {
        let value = try figure(of: argument, in: zone)
        if value.isEmpty { return nil }
        if let moment = value.moment(in: zone ?? self.zone) { return moment }
        if case .text(let text) = value, let start = calendar.in(zone).period(text)?.lowerBound { return start }
        throw Failure(ValueProblem.otherKind(argument.spelling, wanted: .date))
    }

    /// `nil` where either side is empty.
    func isEqual(_ left: Argument, _ right: Argument) throws -> Bool? {
        if let first = left.stringBytes, let second = right.stringBytes {
            if first.compared(to: second) == 0, left.column == nil || right.column == nil { return true }
            // A number in quotes is text to a string.
            if case .text = left, Number(plain: first) != nil { return false }
            if case .text = right, Number(plain: second) != nil { return false }
            if case (.text, .text) = (left, right) { return false }
        }
        guard let first = try comparable(left), let second = try comparable(right) else { return nil }
        // An array is equal to each of its elements, as in `where`.
        if case .container(let array) = first, array.kind == .array, !second.isContainer {
            return try array.elements.contains {
                try $0.withCell { try isEqual(.spelt($0, column: left.column), right) == true }
            }
        }
        return first.isEqual(to: second, zone: zone)
    }

    /// Text that was typed or worked out is what it spells. So `strftime('%m', d)` is 3, though a cell `03` is a code.
    private func comparable(_ argument: Argument) throws -> Value? {
        guard case .text(let bytes) = argument else {
            let value = try value(of: argument)
            guard value.isEmpty else { return value }
            return argument.column?.reading.kind == .words ? .text(argument.spelling) : nil
        }
        if let container = JSON(container: bytes) {
            return container.isEmpty ? .text(String(bytes)) : .container(container)
        }
        switch try? figure(of: argument) {
        case .number(let figure)?: return .number(Figure(figure.number, unit: figure.unit))
        case .empty?, nil: return .text(String(bytes))
        case let value?: return value
        }
    }

    /// `nil` where either side is empty. Text keeps SQL's own order, and is a mistake beside a number or a date.
    func compare(_ left: Argument, _ right: Argument) throws -> Ordering? {
        if case .number(let first) = left, case .number(let second) = right { return Ordering(first, second) }
        let holdsFigures = [left, right].contains { $0.column?.reading.kind.isFigures ?? ($0.stringBytes == nil) }
        if !holdsFigures, let first = left.stringBytes, let second = right.stringBytes {
            guard first.first?.isDigit == true, let one = Moment(first, zone: zone),
                let other = Moment(second, zone: zone)
            else {
                return Ordering(bytes: first, second)
            }
            return Ordering(one, other)
        }
        let (first, second) = (try figure(of: left), try figure(of: right))
        if first.isEmpty || second.isEmpty { return nil }
        if first.isMoment || second.isMoment {
            return Ordering(try momentOrYear(left, first), try momentOrYear(right, second))
        }
        guard let one = try number(of: left), let other = try number(of: right) else { return nil }
        return try Value.number(one).compared(to: .number(other), zone: zone)
    }

    private func momentOrYear(_ argument: Argument, _ value: Value) throws -> Moment {
        if case .text = argument, let year = Int(argument.spelling),
            let start = calendar.period(ofYear: year)?.lowerBound
        {
            return start
        }
        guard let moment = try value.moment(in: zone) ?? moment(of: argument) else {
            throw Failure(ValueProblem.otherKind(argument.spelling, wanted: .date))
        }
        return moment
    }

    /// What is the same for all values that are equal, in a form that SQLite can compare itself.
    func match(of argument: Argument) throws -> SQLValue {
        switch try value(of: argument) {
        case .empty: return argument.column?.reading.kind == .words ? .text(argument.spelling) : .null
        case .number(let figure): return figure.isCode ? .text(argument.spelling) : SQLValue(figure.number)
        case .truth(let truth):
            return argument.column?.reading.kind == .words ? .text(argument.spelling) : .integer(truth ? 1 : 0)
        case .text(let text): return .text(text)
        case .container(let json): return .blob(json.contents)
        case .moment(let moment):
            let day = Day(containing: moment.date, zone: zone)
            return .text(Moment(day, zone: zone) == moment ? day.description : moment.sqlText + "Z")
        }
    }

    /// The order of the collations: empty values, numbers, dates, and then text as SQL orders it.
    ///
    /// SQLite's sorting threads call this at the same time, so it must change nothing.
    func collate(_ left: Bytes, _ right: Bytes, asKeys: Bool) -> Ordering {
        guard left.compared(to: right) != 0 else { return .equal }
        let sides = (Argument(text: left, columns: columns), Argument(text: right, columns: columns))
        let (first, second) = (collated(sides.0), collated(sides.1))
        guard first.rank == second.rank else { return Ordering(first.rank, second.rank) }
        let bySpelling = {
            sides.0.spelling.withBytes { own in sides.1.spelling.withBytes { Ordering(bytes: own, $0) } }
        }
        switch (first.value, second.value) {
        case (.empty, .empty): return .equal
        case (.number(let one), .number(let other)):
            let differsInSpelling =
                one.isCode || other.isCode || (asKeys && (variant(of: sides.0) ?? variant(of: sides.1)) != nil)
            return one.number == other.number && differsInSpelling ? bySpelling() : Ordering(one.number, other.number)
        case (.moment(let one), .moment(let other)): return Ordering(one, other)
        default: return first.value.isEqual(to: second.value, zone: zone) ? .equal : bySpelling()
        }
    }

    private func collated(_ argument: Argument) -> (rank: Int, value: Value) {
        var value = (try? value(of: argument)) ?? .text(argument.spelling)
        if case .text(let bytes) = argument, let moment = Moment(bytes, zone: zone) { value = .moment(moment) }
        switch value {
        case .empty: return (0, value)
        case .number: return (1, value)
        case .moment: return (2, value)
        default: return (3, value)
        }
    }

    /// The spelling of a string that is a number, but another key than that number, as `3.10` and `$5` are.
    func variant(of argument: Argument) -> String? {
        guard case .spelt(let cell, _) = argument, cell.kind == .string,
            case .number(let figure)? = try? value(of: argument)
        else { return nil }
        return figure.number.description.withBytes { $0.compared(to: cell.bytes) == 0 } ? nil : argument.spelling
    }
}

extension Value {
    fileprivate var isMoment: Bool { if case .moment = self { true } else { false } }
    fileprivate var isContainer: Bool { if case .container = self { true } else { false } }
}

extension Moment {
    /// In UTC, as SQLite's functions read a time.
    var sqlText: String {
        let second = (seconds % 86_400 + 86_400) % 86_400
        let time = [second / 3600, second / 60 % 60, second % 60].map { $0.zeroPadded(to: 2) }.joined(separator: ":")
        let day = Day(containing: Date(timeIntervalSince1970: Double(seconds)), zone: .utc)
        return "\(day) \(time).\(nanoseconds.zeroPadded(to: 9))"
    }
}
