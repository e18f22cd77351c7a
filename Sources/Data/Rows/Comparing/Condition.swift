import Essentials
import Failures
import JSON
import ModuleKit

/// An operator and its right side, read once and then tried on many values.
package struct Condition {
    private let comparison: Operator
    private let zone: Zone
    private let text: String
    private let folded: String
    private let wanted: Comparand
    /// The whole day or month, if the text names one.
    private let period: Range<Date>?
    private let matchesNull: Bool
    private let pattern: Pattern?
    /// For `in`: what each listed value is equal to, and the periods that any of them name.
    private var listed: Set<String> = []
    private var listedPeriods: Periods = .init([])

    /// With `matchesNull`, the text is an unquoted `null`, which also stands for what is null or missing.
    package init(_ comparison: Operator, _ text: String, matchesNull: Bool = false, calendar: LocalCalendar) throws {
        self.comparison = comparison
        self.text = text
        self.matchesNull = matchesNull
        zone = calendar.zone
        folded = text.lowercased()
        wanted = Comparand(text, zone: zone)
        period = calendar.period(text)
        pattern = comparison == .matches ? try Pattern(text) : nil
    }

    /// For `in` and `not in`.
    package init(_ comparison: Operator, list: [String], matchesNull: Bool = false, calendar: LocalCalendar) throws {
        try self.init(comparison, "", matchesNull: matchesNull, calendar: calendar)
        // SQL gives 1 and 0 for `true` and `false`.
        let digits = list.compactMap { Bool($0.lowercased()) }.map { $0 ? "1" : "0" }
        listed = Set((list + digits).map { Comparand($0, zone: calendar.zone).equalityKey })
        listedPeriods = Periods(list.compactMap(calendar.period))
    }

    /// An array passes if any element does, and a negation if none passes its opposite.
    package func holds(at path: JSONPath, in row: JSON) throws -> Bool {
        let values = path.values(in: row)
        // An empty array has no element to compare, so `= []` is answered here.
        if text == "[]", values.isEmpty, row[path: path].kind == .array, !comparison.isOrdering {
            return !comparison.isNegation
        }
        // An empty array is there, so it is not null. A path that leads through one is missing.
        let isEmptyArray = values.isEmpty && matchesNull && path.plainValue(in: row)?.kind == .array
        return try holds(for: isEmptyArray ? [""] : values)
    }

    package func holds(for values: [JSON]) throws -> Bool {
        try (values.isEmpty ? [.null] : values).contains(where: matches) != comparison.isNegation
    }

    /// Whether it would miss an array's elements if the array were one text. A search in the text finds them too.
    package var wantsElements: Bool {
        ![.contains, .lacks, .matches].contains(comparison) && !text.hasPrefix("[")
            && (comparison.takesList || !(text.isEmpty || matchesNull))
    }

    /// Whether it could pass no value of some kind: it orders, or tests for a number or a date.
    package var needsKind: Bool {
        comparison.isOrdering ? !wanted.isEmpty : comparison == .equal && (wanted.magnitude != nil || wantsDate)
    }

    /// Whether the right side is a moment, or names a whole day or month.
    private var wantsDate: Bool { wanted.isMoment || (wanted.isText && period != nil) }

    /// Whether a value is of a kind that this condition can pass; `nil` if the value tells nothing.
    package func suits(_ json: JSON) -> Bool? {
        guard !json.isEmpty else { return nil }
        let value = Comparand(json, zone: zone)
        // Ids and codes mix text and numbers, so only dates set against something else are suspect.
        guard comparison.isOrdering || value.isMoment || wantsDate else { return true }
        return value.rank == wanted.rank || (value.isMoment && period != nil)
    }

    /// Why no row can pass, where all their values are of the sample's kind.
    package func mismatch(with sample: JSON) -> ValueProblem {
        .nothingCanPass(
            held: Comparand(sample, zone: zone).noun, sample: sample.plainText, wanted: text,
            kind: wantsDate ? "a date" : wanted.noun)
    }

    /// Text set against numbers or dates is the user's error. Text in the rows may be only today's data.
    package var isMismatchUserError: Bool { wanted.isText && period == nil }

    private func matches(_ json: JSON) throws -> Bool {
        if matchesNull, json.kind == .null, !comparison.isOrdering { return true }
        switch comparison {
        case .contains, .lacks:
            return folded.isEmpty || (!json.isEmpty && json.plainText.lowercased().contains(folded))
        case .matches:
            return pattern?.isFound(in: json.isEmpty ? "" : json.plainText) == true
        case .among, .notAmong:
            let value = Comparand(json, zone: zone)
            if case .moment(let moment) = value, listedPeriods.contains(moment) { return true }
            return listed.contains(value.equalityKey)
                || value.magnitude.map { listed.contains(Comparand.number($0).equalityKey) } == true
        default:
            return try compare(Comparand(json, zone: zone))
        }
    }

    private func compare(_ value: Comparand) throws -> Bool {
        try refuseAmbiguity(in: value)
        if case .moment(let moment) = value, let period {
            return passes(isBelow: moment < period.lowerBound, isAbove: moment >= period.upperBound)
        }
        guard comparison.isOrdering else { return isEqual(value) }
        return !value.isEmpty && value.rank == wanted.rank && passes(isBelow: value < wanted, isAbove: wanted < value)
    }

    /// `$5.00` is `$5` and `5`. SQL gives 1 and 0 for `true` and `false`.
    private func isEqual(_ value: Comparand) -> Bool {
        switch (value, wanted) {
        case (.amount(let own), .amount(let other)): own.number == other.number && own.unit == other.unit
        case (.amount(let own), .number(let other)): own.number == other
        case (.number(let own), .text): Bool(folded).map { own == ExactNumber($0 ? 1 : 0) } == true
        default: value == wanted
        }
    }

    private func refuseAmbiguity(in value: Comparand) throws {
        if let date = value.ambiguousDate ?? wanted.ambiguousDate,
            comparison.isOrdering || period != nil || value.isMoment
        {
            throw Failure(ValueProblem.ambiguousDate(date))
        }
        if let figure = wanted.magnitude, let number = value.ambiguousNumber,
            [number.replacing(",", with: ""), number.replacing(",", with: ".")].contains(where: {
                ExactNumber($0) == figure
            })
        {
            throw Failure(ValueProblem.ambiguousNumber(number))
        }
        guard comparison.isOrdering else { return }
        if value.magnitude ?? wanted.magnitude != nil, let number = value.ambiguousNumber ?? wanted.ambiguousNumber {
            throw Failure(ValueProblem.ambiguousNumber(number))
        }
        if case .amount(let amount) = value, let unit = wanted.unit, amount.unit != unit {
            throw Failure(ValueProblem.differentUnits(amount.spelling, text))
        }
    }

    private func passes(isBelow: Bool, isAbove: Bool) -> Bool {
        switch comparison {
        case .less: isBelow
        case .atMost: !isAbove
        case .greater: isAbove
        case .atLeast: !isBelow
        default: !isBelow && !isAbove
        }
    }
}
