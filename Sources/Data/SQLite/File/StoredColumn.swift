import Essentials
import JSON
import Rows
import Text

/// A column of a table in a file, and how its values stand for JSON's, of which SQLite has fewer kinds.
///
/// A value that the column's usual way cannot hold, such as `true` among numbers, is stored as a blob of its JSON.
struct StoredColumn {
    /// The name in the table, which differs from the key only where two keys differ only in letter case.
    let name: String
    var key: String
    /// Whether 0 and 1 are `false` and `true`; `nil` until a value has settled it.
    var holdsBooleans: Bool?
    /// Whether text that spells an array, an object or a long number stands for that; `nil` until a value has settled it.
    var holdsJSON: Bool?
    /// Whether NULL is null. Otherwise the row lacks the key.
    var holdsNulls: Bool = true
    var holdsJSONBlobs: Bool = false
    var isPrimaryKey: Bool = false
    /// Whether the table works its values out itself.
    var isGenerated: Bool = false
    /// Empty in our own tables.
    var declaredType: String = ""

    /// Settles what is still open, by the values that are about to be stored.
    mutating func prepare(for values: [JSON]) {
        let kinds = Set(values.map(\.kind))
        if holdsBooleans == nil, kinds.contains(.boolean) || kinds.contains(.number) {
            holdsBooleans = !kinds.contains(.number)
        }
        if holdsJSON == nil, values.contains(where: Self.needsJSONText) { holdsJSON = true }
        if holdsJSON == nil, kinds.contains(.string) { holdsJSON = false }
        holdsNulls = holdsNulls || kinds.contains(.null)
    }

    mutating func stored(_ json: JSON) -> SQLValue {
        let usual: SQLValue =
            switch json.kind {
            case .null: .null
            case .boolean: .integer(json.bool == true ? 1 : 0)
            case .number where !Self.needsJSONText(json): SQLValue(binding: json)
            default: .text(json.plainText)
            }
        if restore(usual)?.kind ?? .null == json.kind { return usual }
        holdsJSONBlobs = true
        return .blob(Array(json.data))
    }

    /// Whether the declared type would make a number of text such as `007`, and so lose some of it.
    func wouldChange(_ value: SQLValue) -> Bool {
        guard !declaredType.isEmpty, case .text(let text) = value, let number = ExactNumber(text) else { return false }
        let type = declaredType.uppercased()
        let isNumeric = type.contains("INT") || !["CHAR", "CLOB", "TEXT", "BLOB", "ANY"].contains(where: type.contains)
        return isNumeric && (number.isLongInteger || JSON(text).spelledNumber == nil)
    }

    /// `nil` where the row lacks the key.
    func restore(_ value: SQLValue) -> JSON? {
        switch value {
        case .null: holdsNulls ? .null : nil
        case .integer(let number) where holdsBooleans == true && (0...1).contains(number): JSON(number == 1)
        case .text(let text) where holdsJSON == true:
            (try? JSON(parsing: text)).flatMap { Self.needsJSONText($0) ? $0 : nil } ?? JSON(text)
        case .blob(let bytes) where holdsJSONBlobs: (try? JSON(parsing: Data(bytes))) ?? value.json
        default: value.json
        }
    }

    /// Arrays, objects, and numbers with more digits than SQLite keeps.
    private static func needsJSONText(_ json: JSON) -> Bool {
        guard json.kind == .number else { return json.kind == .array || json.kind == .object }
        guard let number = json.spelledNumber, number.integer == nil else { return false }
        return number.isLongInteger || ExactNumber(number.approximation.plain) != number
    }
}
