import Essentials
import JSON
import Rows
import Text
import Values

/// A column of a table in a file, and how its values stand for JSON's, of which SQLite has fewer kinds.
///
/// The table `_apish_columns` has a row for each of ours: the version, both names, the key, and the four ``flags``.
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
    var hasDefault: Bool = false
    /// Whether apish made it.
    private(set) var isOurs: Bool = false
    /// Whether another program keeps bytes in it, which are hexadecimal text in the rows.
    var holdsBlobs: Bool = false

    init(own name: String, key: String) {
        (self.name, self.key) = (name, key)
        (isOurs, holdsNulls) = (true, false)
    }

    /// Another program's column holds what it seems to.
    init(foreign name: String, declaredType: String) {
        (self.name, key, self.declaredType) = (name, name, declaredType)
        (holdsBooleans, holdsJSON) = (false, false)
        holdsBlobs = declaredType.uppercased().contains("BLOB")
    }

    /// What a note in the file says, in its order.
    var flags: [Bool?] { [holdsBooleans, holdsJSON, holdsNulls, holdsJSONBlobs] }

    mutating func take(key noted: String?, flags: [Bool?]) {
        (key, isOurs) = (noted ?? name, true)
        (holdsBooleans, holdsJSON, holdsNulls, holdsJSONBlobs) = (
            flags[0], flags[1], flags[2] == true, flags[3] == true
        )
    }

    mutating func forgetValues() { take(key: key, flags: [nil, nil, false, false]) }

    var isDeclaredText: Bool { affinity == .text }

    /// Its part of an `UPDATE`. A key that the table gave a row stays, and so does a blob that comes back as it was loaded.
    func assignment(of place: String) -> String {
        let own = name.asSQLName
        guard !isOurs else { return "\(own) = \(place)" }
        let isUnchanged = isPrimaryKey ? "\(place) ISNULL" : "typeof(\(own)) = 'blob' AND lower(hex(\(own))) = \(place)"
        return "\(own) = CASE WHEN \(isUnchanged) THEN \(own) ELSE \(place) END"
    }

    /// What SQLite turns the column's values into where it can, by its rules for a declared type.
    private enum Affinity { case none, text, number, real }

    private var affinity: Affinity {
        guard !declaredType.isEmpty else { return .none }
        let type = declaredType.uppercased()
        if type.contains("INT") { return .number }
        if ["CHAR", "CLOB", "TEXT"].contains(where: type.contains) { return .text }
        if type.contains("BLOB") { return .none }
        return ["REAL", "FLOA", "DOUB"].contains(where: type.contains) ? .real : .number
    }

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
        if holdsBlobs, json.kind == .string, let bytes = [UInt8](hexadecimal: json.plainText) { return .blob(bytes) }
        let usual: SQLValue =
            switch json.kind {
            case .null: .null
            case .boolean: .integer(json.bool == true ? 1 : 0)
            // SQLite's own text of a number would keep only 15 digits.
            case .number where !Self.needsJSONText(json) && affinity != .text: json.number.map(SQLValue.init) ?? .null
            default: .text(json.plainText)
            }
        // The program that declared a type could not read a blob.
        if !isOurs || comesBack(usual, as: json.kind) { return usual }
        holdsJSONBlobs = true
        return .blob(Array(json.data))
    }

    /// Whether the declared type would lose some of the value, as in making a number of `007`.
    func wouldChange(_ value: SQLValue) -> Bool {
        switch (value, affinity) {
        case (.integer(let number), .real):
            return Int(exactly: Double(number)) != number
        case (.text(let text), .number), (.text(let text), .real):
            guard let number = text.trimmed.withBytes(Number.init(plain:)) else { return false }
            let isCode = text.trimmed.wholeMatch(of: /\+.*|-?0\d.*/) != nil || !number.approximation.isFinite
            return isCode || !number.fitsMachineNumber || wouldChange(SQLValue(number))
        default:
            return false
        }
    }

    private func comesBack(_ value: SQLValue, as kind: JSON.Kind) -> Bool {
        switch value {
        case .integer(let number): (holdsBooleans == true && (0...1).contains(number)) == (kind == .boolean)
        case .text where holdsJSON == true: restore(value)?.kind == kind
        case .text: kind == .string
        case .null, .real, .blob: true
        }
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
        return json.number.map { !$0.fitsMachineNumber } == true
    }
}

extension JSON {
    fileprivate var number: Number? { withCell { Number(plain: $0.bytes) } }
}

extension [UInt8] {
    /// Reads what ``hexadecimal`` wrote.
    fileprivate init?(hexadecimal text: String) {
        let digits = text.utf8.compactMap(\.hexValue)
        guard digits.count == text.utf8.count, digits.count % 2 == 0, text == text.lowercased() else { return nil }
        self = stride(from: 0, to: digits.count, by: 2).map { digits[$0] << 4 | digits[$0 + 1] }
    }
}
