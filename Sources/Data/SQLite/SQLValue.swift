import CSQLite
import Failures
import JSON
import Rows
import Text
import Values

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
    init(_ number: Number) {
        if let integer = number.integer {
            self = .integer(integer)
        } else {
            self = number.isWhole ? .text(number.description) : .real(number.approximation)
        }
    }

    /// For a number that SQLite will work with, so that it must be one of its own.
    init(exactly number: Number) throws {
        guard number.integer != nil || !number.isWhole else { throw Failure(ValueProblem.inexact(number.description)) }
        self.init(number)
    }

    var number: Number? {
        switch self {
        case .integer(let integer): Number(integer)
        case .real(let real): Number(real)
        case .null, .text, .blob: nil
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
        case .real: number?.json ?? .null
        case .null, .text, .blob: JSON(text)
        }
    }

    func give(to context: OpaquePointer?) {
        switch self {
        case .null: sqlite3_result_null(context)
        case .integer(let number): sqlite3_result_int64(context, Int64(number))
        case .real(let number): sqlite3_result_double(context, number)
        case .text(let text): sqlite_return_copy(context, text, text.utf8.count)
        case .blob(let bytes): SQLValue.text(String(decoding: bytes, as: UTF8.self)).give(to: context)
        }
    }
}
