import JSON
import ModuleKit
import Rows
import Text

/// One path of some rows, as SQL sees it. It knows enough of its values to give them back as they were.
final class QueryColumn {
    let path: JSONPath
    /// Its path, unless another column has that in another letter case.
    let name: String
    let isHidden: Bool
    private(set) var hasLongIntegers: Bool = false
    /// A value that keeps the column from being numeric, and its row, from 1.
    private(set) var firstText: (text: String, row: Int)?
    /// Whether most values are numbers, though some are plainly text.
    private(set) var isSpoiltByText: Bool = false
    /// Its values that 15 digits may not spell.
    private(set) var longFractions: Set<Double> = []
    private var hasNumbers: Bool = false
    private var hasBooleans: Bool = false
    private var hasContainers: Bool = false
    /// Strings that would otherwise be taken for an array or an object on their way back.
    private var lookalikes: Set<String> = []

    init(_ path: JSONPath, named name: String, isHidden: Bool, in rows: [any Model]) throws {
        self.path = path
        self.name = name
        self.isHidden = isHidden
        var (numbers, words) = (0, 0)
        for (position, row) in rows.enumerated() {
            if position % 4096 == 0 { try Task.checkCancellation() }
            let value = row.json[path: path]
            switch value.kind {
            case .null: continue
            case .boolean: hasBooleans = true
            case .array, .object: hasContainers = true
            case .number where value.smallInteger != nil: numbers += 1
            case .string where firstText != nil && value.startsWithLetter: words += 1
            case .number, .string:
                if let number = value.spelledNumber {
                    numbers += 1
                    hasLongIntegers = hasLongIntegers || number.isLongInteger
                    if value.scalar?.utf8.count ?? 0 > 16, case .real(let real) = SQLValue(number) {
                        longFractions.insert(real)
                    }
                } else if let text = value.scalar, !text.isEmpty {
                    firstText = firstText ?? (text, position + 1)
                    if text.utf8.first?.isDigit == false { words += 1 }
                    if JSON(container: text) != nil { lookalikes.insert(text) }
                }
            }
        }
        hasNumbers = numbers > 0
        isSpoiltByText = words > 0 && numbers > words
    }

    var isNumeric: Bool { firstText == nil && !hasContainers && (hasNumbers || hasBooleans) }

    /// Its part of `CREATE TABLE`. The number in its type tells later which column a result came from.
    func declaration(numbered number: Int) -> String {
        // Under numeric affinity, SQLite would round a long integer before comparing it.
        let affinity = hasLongIntegers && isNumeric ? "BLOB" : isNumeric ? "NUMERIC" : "TEXT"
        let collation = hasLongIntegers && isNumeric ? " COLLATE \(QueryFunctions.exactCollation)" : ""
        return "\(name.asSQLName) \(affinity)_\(number)\(isHidden ? " HIDDEN" : "")\(collation)"
    }

    func value(in row: JSON) -> SQLValue {
        let json = row[path: path]
        switch json.kind {
        case .null: return .null
        case .boolean: return hasNumbers ? .text(json.description) : .integer(json.bool == true ? 1 : 0)
        case .number: return json.smallInteger.map(SQLValue.integer) ?? SQLValue(binding: json)
        case .string where isNumeric: return json.spelledNumber.map(SQLValue.init) ?? .null
        case .string, .array, .object: return .text(json.plainText)
        }
    }

    /// The JSON that a value of this column was.
    func restore(_ value: SQLValue) -> JSON {
        switch value {
        case .integer(let number) where hasBooleans && !hasNumbers && (0...1).contains(number):
            return JSON(number == 1)
        case .text(let text):
            if hasContainers, !lookalikes.contains(text), let container = JSON(container: text) { return container }
            let mayBeSpelt =
                (hasLongIntegers && (isNumeric || text.utf8.count > 18))
                || (hasBooleans && hasNumbers && Bool(text) != nil)
            return (mayBeSpelt ? try? JSON(parsing: text) : nil) ?? JSON(text)
        default:
            return value.json
        }
    }
}
