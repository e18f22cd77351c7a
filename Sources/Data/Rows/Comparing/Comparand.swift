import Essentials
import JSON
import ModuleKit
import Text

/// A value as `where`, `sort` and `assert` see it. Kinds sort in the order of the cases.
package enum Comparand: Comparable {
    case number(ExactNumber)
    /// A number with a currency or a percent sign.
    case amount(Amount)
    case moment(Date)
    /// Ordered without regard to letter case first.
    case text(folded: [UInt8], exact: String)
    /// Missing, null or `""`.
    case empty

    /// A day with no time stands for its first moment in the zone.
    package init(_ value: JSON, zone: Zone) {
        if let integer = value.smallInteger {
            self = .number(ExactNumber(integer))
        } else {
            self.init(value.isEmpty ? "" : value.scalar ?? value.description, zone: zone)
        }
    }

    package init(_ whole: String, zone: Zone) {
        // A number or a date typed into a spreadsheet may be padded, or in full-width digits.
        let isPadded = whole.utf8.first == 0x20 || whole.utf8.last == 0x20
        let text = (isPadded ? whole.trimmed : whole).withASCIIDigits
        let mayBeFigure = text.utf8.count <= 80 && text.utf8.contains(where: \.isDigit)
        if whole.isEmpty {
            self = .empty
        } else if let number = ExactNumber(text) {
            self = .number(number)
        } else if mayBeFigure, let moment = Date(timestamp: text, zone: zone) ?? Day(spelt: text)?.start(in: zone) {
            self = .moment(moment)
        } else if mayBeFigure, let amount = Amount(text) {
            self = .amount(amount)
        } else {
            let folded = whole.lowercased()
            // `9:20` comes before `10:00`, and a spreadsheet's `TRUE` is `true`.
            let padding = mayBeFigure && whole.isTimeWithShortHour ? "0" : ""
            self = .text(folded: Array((padding + folded).utf8), exact: Bool(folded) == nil ? whole : folded)
        }
    }

    /// A date with its year last, which would be compared as text, and so wrongly.
    package var ambiguousDate: String? {
        if case .text(_, let text) = self, Day.isAmbiguous(text) { text } else { nil }
    }

    /// A number such as `1,200` or `1.200,50 €`, whose comma is a decimal point in some countries and not in others.
    package var ambiguousNumber: String? {
        guard case .text(_, let text) = self, text.utf8.count <= 30, text.utf8.contains(where: \.isDigit) else {
            return nil
        }
        guard !text.hasSpacedThousands else { return text }
        guard
            text.utf8.contains(UInt8(ascii: ",")) || text.utf8.count(where: { $0 == UInt8(ascii: ".") }) > 1
        else { return nil }
        let digits = text.filter { $0 != "," && $0 != "." }
        return (ExactNumber(digits) != nil && text.contains(",")) || Amount(digits) != nil ? text : nil
    }

    /// The value as a number, whatever its unit.
    package var magnitude: ExactNumber? {
        switch self {
        case .number(let number): number
        case .amount(let amount): amount.number
        default: nil
        }
    }

    package var unit: String? { if case .amount(let amount) = self { amount.unit } else { nil } }
    package var isMoment: Bool { if case .moment = self { true } else { false } }
    package var isText: Bool { if case .text = self { true } else { false } }
    package var isEmpty: Bool { if case .empty = self { true } else { false } }

    var noun: String { magnitude != nil ? "a number" : isMoment ? "a date" : "text" }

    /// What is the same for all values that `=` takes as equal.
    var equalityKey: String {
        switch self {
        case .number(let number): "n" + number.canonical
        case .amount(let amount): "a" + amount.unit + amount.number.canonical
        case .moment(let moment): "m\(moment.timeIntervalSince1970)"
        case .text(_, let text): "t" + text
        case .empty: ""
        }
    }

    /// Values of one rank can be ordered against each other.
    var rank: Int {
        switch self {
        case .number, .amount: 0
        case .moment: 1
        case .text: 2
        case .empty: 3
        }
    }

    package static func < (left: Comparand, right: Comparand) -> Bool {
        switch (left, right) {
        case (.number(let left), .number(let right)): return left < right
        case (.moment(let left), .moment(let right)): return left < right
        case (.text(let left, _), .text(let right, _)): return left.lexicographicallyPrecedes(right)
        default:
            guard let first = left.magnitude, let second = right.magnitude else { return left.rank < right.rank }
            return first < second
        }
    }
}

extension String {
    fileprivate var isTimeWithShortHour: Bool {
        utf8.dropFirst().first == UInt8(ascii: ":") && wholeMatch(of: /\d:\d\d(:\d\d)?/) != nil
    }

    /// `1 500`, with any kind of space.
    fileprivate var hasSpacedThousands: Bool {
        guard utf8.first?.isDigit == true else { return false }
        let groups = split(whereSeparator: \.isWhitespace)
        return groups.count > 1 && groups[0].count <= 3 && groups.dropFirst().allSatisfy { $0.count == 3 }
            && groups.allSatisfy { $0.utf8.allSatisfy(\.isDigit) }
    }
}
