import CSQLite
import JSON
import Text
import Values

/// A cell on its way through SQLite, which has no type for `$9.50`, `3.10`, `true`, a date or an array.
///
/// It travels as text that no real text can equal: a byte that UTF-8 lacks, its column's number, its kind, and its bytes.
/// So it comes out as it went in, through any subquery, and each use can read it as the verbs do.
enum Spelt {
    /// Orders spelt values by what they mean.
    static let valueCollation: String = "apish_value"
    /// The same, but tells `3.1` from `3.10`, as a group does.
    static let keyCollation: String = "apish_key"
    /// The number of a value that was typed or worked out.
    static let noColumn: Int = 0

    private static let mark: UInt8 = 0xFF
    private static let kinds: [JSON.Kind] = [.string, .number, .boolean, .array, .object]
    private static let headLength: Int = 4

    static func withText<Result>(of cell: Cell, column: Int, _ body: (Bytes) -> Result) -> Result {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: headLength + cell.bytes.count) { text in
            // The top bits keep a zero byte out of it.
            (text[0], text[1], text[2]) = (
                mark, 0x80 | UInt8(truncatingIfNeeded: column >> 7), 0x80 | UInt8(truncatingIfNeeded: column)
            )
            text[3] = 0x80 | UInt8(kinds.firstIndex(of: cell.kind) ?? 0)
            let end = text[headLength...].initialize(fromContentsOf: cell.bytes)
            return body(Bytes(rebasing: text[..<end]))
        }
    }

    /// `nil` for ordinary text.
    static func parts(of text: Bytes) -> (cell: Cell, column: Int)? {
        guard text.count >= headLength, text[0] == mark, Int(text[3] & 0x7F) < kinds.count else { return nil }
        return (
            Cell(kinds[Int(text[3] & 0x7F)], Bytes(rebasing: text[headLength...])),
            Int(text[1] & 0x7F) << 7 | Int(text[2] & 0x7F)
        )
    }
}

/// A value that SQLite hands to a function, or gives as a result. It is lent for the length of that call.
enum Argument {
    case null
    case number(Number)
    case text(Bytes)
    /// `column` is `nil` for a value that was typed or worked out.
    case spelt(Cell, column: QueryColumn?)

    init(_ value: OpaquePointer?, columns: [QueryColumn]) {
        switch sqlite3_value_type(value) {
        case SQLITE_NULL: self = .null
        case SQLITE_INTEGER: self = .number(Number(Int(sqlite3_value_int64(value))))
        case SQLITE_FLOAT: self = Number(sqlite3_value_double(value)).map(Argument.number) ?? .null
        default:
            let start = sqlite3_value_text(value)
            self.init(text: Bytes(start: start, count: Int(sqlite3_value_bytes(value))), columns: columns)
        }
    }

    init(text: Bytes, columns: [QueryColumn]) {
        guard let (cell, number) = Spelt.parts(of: text) else {
            self = .text(text)
            return
        }
        self = .spelt(cell, column: columns.indices.contains(number - 1) ? columns[number - 1] : nil)
    }

    var column: QueryColumn? { if case .spelt(_, let column) = self { column } else { nil } }

    /// The bytes of a string, whether spelt or not.
    var stringBytes: Bytes? {
        switch self {
        case .text(let bytes): bytes
        case .spelt(let cell, _) where cell.kind == .string: cell.bytes
        default: nil
        }
    }

    /// The value as it was written.
    var spelling: String {
        switch self {
        case .null: ""
        case .number(let number): number.description
        case .text(let bytes): String(bytes)
        case .spelt(let cell, _): String(cell.bytes)
        }
    }
}
