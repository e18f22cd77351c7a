import JSON

/// The mark between a number's whole part and its fraction.
package enum DecimalMark: String, CaseIterable, Sendable {
    case point, comma

    init?(byte: UInt8) {
        guard byte == UInt8(ascii: ".") || byte == UInt8(ascii: ",") else { return nil }
        self = byte == UInt8(ascii: ".") ? .point : .comma
    }

    var other: DecimalMark { self == .point ? .comma : .point }
}

/// Which comes first in a date such as `04/03/2024`.
package enum DateOrder: String, CaseIterable, Sendable {
    case dayFirst = "dmy"
    case monthFirst = "mdy"
}

/// How numbers and dates are written, as far as that is known.
package struct Notation: Equatable, Sendable {
    package var decimal: DecimalMark?
    package var dates: DateOrder?

    package init(decimal: DecimalMark? = nil, dates: DateOrder? = nil) {
        self.decimal = decimal
        self.dates = dates
    }
}

/// The first rows of a file or an answer, before any stage left some out. They may show a notation that the rest do not.
package struct NotationSource: Sendable {
    package let rows: [JSON]
    /// What parts the cells, if the rows are a sheet's.
    let separator: UInt8?
    /// The key under which `join` has put these rows.
    package var prefix: String = ""

    package init(rows: [JSON], separator: UInt8? = nil) {
        self.rows = rows
        self.separator = separator
    }

    /// What a lone mark before three digits is, where nothing else tells.
    func usualDecimal(forLone mark: DecimalMark) -> DecimalMark? {
        switch mark {
        case .comma: separator == UInt8(ascii: ",") ? .point : nil
        case .point: separator == UInt8(ascii: ";") ? nil : .point
        }
    }
}
