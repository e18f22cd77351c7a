import Failures
import JSON
import Text
import Time

/// A number with what was written beside it.
package struct Figure: Sendable {
    package let number: Number
    package let unit: NumberUnit?
    /// For a whole number with a leading zero, such as `02134`, how many digits it has; else 0.
    let codeLength: UInt8

    package init(_ number: Number, unit: NumberUnit? = nil, codeLength: Int = 0) {
        self.number = number
        self.unit = unit
        self.codeLength = UInt8(clamping: codeLength)
    }

    package var isCode: Bool { codeLength > 0 }
}

/// What a cell means. Every verb, SQL and typed files get it from a ``Reading``, and compare it here.
package enum Value: Sendable {
    /// Null, missing, `""`, `[]`, `{}`, or a mark such as `NA` among numbers or dates.
    case empty
    case number(Figure)
    case moment(Moment)
    case truth(Bool)
    case text(String)
    /// An array or an object.
    case container(JSON)

    package init(_ number: Number) { self = .number(Figure(number)) }

    package var isEmpty: Bool { if case .empty = self { true } else { false } }

    /// `$5.00` is `$5` and `5`, but `05` is neither. SQL gives 1 and 0 for `true` and `false`.
    package func isEqual(to other: Value, zone: Zone) -> Bool {
        switch (self, other) {
        case (.empty, .empty): true
        case (.number(let own), .number(let other)):
            own.number == other.number && own.codeLength == other.codeLength
                && (own.unit == other.unit || own.unit == nil || other.unit == nil)
        case (.moment(let own), .moment(let other)): own == other
        case (.moment(let moment), .number(let figure)), (.number(let figure), .moment(let moment)):
            Moment(figure.number, zone: zone) == moment
        case (.truth(let own), .truth(let other)): own == other
        case (.truth(let truth), .number(let figure)), (.number(let figure), .truth(let truth)):
            figure.number == Number(truth ? 1 : 0)
        case (.text(let own), .text(let other)): own.utf8.elementsEqual(other.utf8)
        case (.container(let own), .container(let other)): own.contents == other.contents
        default: false
        }
    }

    /// Which of two numbers or two dates is less; `nil` if they are of other kinds. Two currencies are a mistake.
    package func compared(to other: Value, zone: Zone) throws -> Ordering? {
        switch (self, other) {
        case (.number(let own), .number(let other)):
            var units = UnitWatch()
            try units.take(own.unit)
            try units.take(other.unit)
            return Ordering(own.number, other.number)
        case (.moment, _), (_, .moment):
            guard let own = moment(in: zone), let other = other.moment(in: zone) else { return nil }
            return Ordering(own, other)
        default:
            return nil
        }
    }

    /// The value as a time, which a large number is too.
    package func moment(in zone: Zone) -> Moment? {
        switch self {
        case .moment(let moment): moment
        case .number(let figure) where figure.unit == nil: Moment(figure.number, zone: zone)
        default: nil
        }
    }
}

/// How one value stands to another.
package enum Ordering: Int, Sendable {
    case less = -1
    case equal = 0
    case greater = 1

    package init<Item: Comparable>(_ left: Item, _ right: Item) {
        self = left < right ? .less : left == right ? .equal : .greater
    }

    package init(bytes left: Bytes, _ right: Bytes) { self.init(left.compared(to: right), 0) }
}
