import Essentials
import Formats
import JSON
import ModuleKit
import Platform
import Rendering
import Text

/// An operator and its right side, read once and then tried on many values.
struct Condition {
    private let comparison: Comparison.Operator
    private let folded: String
    private let wanted: Comparand
    /// The whole local day, if the text names one.
    private let day: Range<Date>?
    private let zone: Zone

    init(_ comparison: Comparison.Operator, _ text: String, session: Session) {
        let zone = session.host.clock.zone
        self.comparison = comparison
        self.zone = zone
        folded = text.lowercased()
        wanted = Comparand(text, zone: zone)
        day = (try? Day(text, today: session.today)).map { day in
            let start = day.start(in: zone)
            return start..<max(day.adding(days: 1)?.start(in: zone) ?? .distantFuture, start)
        }
    }

    /// An array passes if any element does, and `!=` is the opposite of `=`.
    func holds(for values: [JSON]) throws -> Bool {
        let matches = try (values.isEmpty ? [.null] : values).contains(where: matches)
        return matches != (comparison == .notEqual)
    }

    /// Why no value could pass, if the reason is that all are of another kind than the right side.
    ///
    /// Text set against numbers or dates is the user's slip. Text in the rows may be only today's data.
    func mismatch(with values: some Sequence<JSON>) -> (reason: String, isSlip: Bool)? {
        guard comparison.isOrdering, wanted != .empty else { return nil }
        var other: (kind: Comparand, sample: JSON)?
        for json in values {
            let value = Comparand(json, zone: zone)
            if value.rank == wanted.rank || (value.isMoment && day != nil) { return nil }
            if other == nil, value != .empty { other = (value, json) }
        }
        return other.map { kind, sample in
            let held = "\(kind.noun) there, such as `\(sample.display.singleLine.cut(to: 40))`"
            return (
                "the rows hold \(held), and `\(folded)` is \(wanted.noun), so none can pass",
                wanted.isText && day == nil
            )
        }
    }

    private func matches(_ json: JSON) throws -> Bool {
        guard comparison != .contains else {
            return folded.isEmpty
                || (json.scalar ?? (json.isEmpty ? "" : json.description)).lowercased().contains(folded)
        }
        let value = Comparand(json, zone: zone)
        if let date = value.ambiguousDate ?? wanted.ambiguousDate,
            comparison.isOrdering || day != nil || value.isMoment
        {
            throw InvalidArgument("`\(date)` is ambiguous as a date; it needs the year first, as in 2024-04-03")
        }
        if comparison.isOrdering, value.isNumber || wanted.isNumber,
            let number = value.ambiguousNumber ?? wanted.ambiguousNumber
        {
            throw InvalidArgument(
                "`\(number)` is ambiguous as a number; it needs to be written with no comma, as in 1200.5")
        }
        if case .moment(let moment) = value, let day {
            return passes(isBelow: moment < day.lowerBound, isAbove: moment >= day.upperBound)
        }
        guard comparison.isOrdering else { return value == wanted }
        return value != .empty && value.rank == wanted.rank && passes(isBelow: value < wanted, isAbove: wanted < value)
    }

    private func passes(isBelow: Bool, isAbove: Bool) -> Bool {
        switch comparison {
        case .less: isBelow
        case .atMost: !isAbove
        case .greater: isAbove
        case .atLeast: !isBelow
        case .equal, .notEqual, .contains: !isBelow && !isAbove
        }
    }
}
