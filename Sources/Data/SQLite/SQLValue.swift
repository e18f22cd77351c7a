import CSQLite
import JSON
import Rows
import Text

/// A value in one of SQLite's five classes.
enum SQLValue: Hashable {
    case null
    case integer(Int)
    case real(Double)
    case text(String)
    case blob([UInt8])

    init(_ value: OpaquePointer?) {
        switch sqlite3_value_type(value) {
        case SQLITE_INTEGER: self = .integer(Int(sqlite3_value_int64(value)))
        case SQLITE_FLOAT: self = .real(sqlite3_value_double(value))
        case SQLITE_TEXT:
            let start = sqlite3_value_text(value)
            self = .text(
                String(
                    decoding: UnsafeBufferPointer(start: start, count: Int(sqlite3_value_bytes(value))), as: UTF8.self))
        case SQLITE_BLOB:
            let start = sqlite3_value_blob(value)
            self = .blob(Array(UnsafeRawBufferPointer(start: start, count: Int(sqlite3_value_bytes(value)))))
        default: self = .null
        }
    }

    /// A whole number that is too long for SQLite stays text, since a `Double` would make it equal to its neighbours.
    init(_ number: ExactNumber) {
        self =
            number.integer.map(SQLValue.integer)
            ?? (number.isLongInteger ? .text(number.canonical) : .real(number.approximation))
    }

    /// A value from outside the rows, which is a number if it spells one.
    init(binding json: JSON) {
        if json.kind == .boolean {
            self = .integer(json.bool == true ? 1 : 0)
        } else {
            self = json.spelledNumber.map(SQLValue.init) ?? (json.kind == .null ? .null : .text(json.plainText))
        }
    }

    /// The value as text; `nil` for null.
    var text: String? {
        switch self {
        case .null: nil
        case .integer(let number): String(number)
        case .real(let number): number.plain
        case .text(let text): text
        case .blob(let bytes): bytes.hexadecimal
        }
    }

    /// The JSON that it is when nothing more is known of it.
    var json: JSON {
        switch self {
        case .integer(let number): JSON(number)
        case .real(let number): ExactNumber(number.plain)?.json ?? .null
        case .null, .text, .blob: JSON(text)
        }
    }

    func give(to context: OpaquePointer?) {
        switch self {
        case .null: sqlite3_result_null(context)
        case .integer(let number): sqlite3_result_int64(context, Int64(number))
        case .real(let number): sqlite3_result_double(context, number)
        case .text(let text): sqlite_return_copy(context, text, text.utf8.count)
        case .blob(let bytes): SQLValue.text(bytes.hexadecimal).give(to: context)
        }
    }
}

extension JSON {
    /// The number that this is, or that this string spells with no leading zero.
    var spelledNumber: ExactNumber? {
        guard kind == .number || kind == .string, let text = scalar else { return nil }
        let digits = text.utf8.drop { $0 == UInt8(ascii: "-") }
        let hasLeadingZero = digits.first == UInt8(ascii: "0") && digits.dropFirst().first?.isDigit == true
        // A telephone number starts with a plus, and `12e345` is more likely a hash.
        guard !hasLeadingZero, digits.first != UInt8(ascii: "+"), let number = ExactNumber(text) else { return nil }
        return kind == .number || number.approximation.isFinite ? number : nil
    }
}
