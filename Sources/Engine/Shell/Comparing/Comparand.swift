import Essentials
import JSON
import ModuleKit
import Text

/// A value as `where`, `sort` and `assert` see it. Kinds sort in the order of the cases.
enum Comparand: Comparable {
    case number(ExactNumber)
    case moment(Date)
    /// Ordered without regard to letter case first.
    case text(folded: [UInt8], exact: String)
    /// Missing, null or `""`.
    case empty

    /// A day with no time stands for its first moment in the zone.
    init(_ value: JSON, zone: Zone) {
        guard !value.isEmpty else {
            self = .empty
            return
        }
        self.init(value.scalar ?? value.description, zone: zone)
    }

    init(_ whole: String, zone: Zone) {
        // A number or a date typed into a spreadsheet may be padded, or in full-width digits.
        let isPadded = whole.utf8.first == 0x20 || whole.utf8.last == 0x20
        let text = (isPadded ? whole.trimmed : whole).withASCIIDigits
        if whole.isEmpty {
            self = .empty
        } else if let number = ExactNumber(text) {
            self = .number(number)
        } else if text.utf8.count <= 40, text.utf8.contains(where: \.isDigit),
            let moment = Date(timestamp: text, zone: zone) ?? Day(spelt: text)?.start(in: zone)
        {
            self = .moment(moment)
        } else {
            self = .text(folded: Array(whole.lowercased().utf8), exact: whole)
        }
    }

    /// A date with its year last, which would be compared as text, and so wrongly.
    var ambiguousDate: String? {
        if case .text(_, let text) = self, Day.isAmbiguous(text) { text } else { nil }
    }

    /// A number such as `1,200`, whose comma is a decimal point in some countries and not in others.
    var ambiguousNumber: String? {
        guard case .text(_, let text) = self, text.utf8.count <= 20, text.utf8.contains(UInt8(ascii: ",")) else {
            return nil
        }
        return ExactNumber(text.filter { $0 != "," && $0 != "." }) == nil ? nil : text
    }

    var isNumber: Bool { if case .number = self { true } else { false } }
    var isMoment: Bool { if case .moment = self { true } else { false } }
    var isText: Bool { if case .text = self { true } else { false } }

    var noun: String { isNumber ? "a number" : isMoment ? "a date" : "text" }

    static func < (left: Comparand, right: Comparand) -> Bool {
        switch (left, right) {
        case (.number(let left), .number(let right)): left < right
        case (.moment(let left), .moment(let right)): left < right
        case (.text(let left, _), .text(let right, _)): left.lexicographicallyPrecedes(right)
        default: left.rank < right.rank
        }
    }

    var rank: Int {
        switch self {
        case .number: 0
        case .moment: 1
        case .text: 2
        case .empty: 3
        }
    }
}

extension JSON {
    /// What is the same for all values that `unique` and `count by` take as one.
    var identity: String {
        guard !isEmpty else { return "" }
        return kind == .number ? scalar.flatMap(ExactNumber.init)?.canonical ?? description : scalar ?? description
    }
}
