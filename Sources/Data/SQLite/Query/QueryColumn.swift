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
    let survey: ColumnSurvey
    private let rows: [JSON]
    /// Set if the column has few different values, with what each of them is in SQL.
    private let few: FewValues?
    private var fewInSQL: [SQLValue] = []

    init(_ path: JSONPath, named name: String, isHidden: Bool, in rows: [JSON], few: FewValues?) throws {
        self.path = path
        self.name = name
        self.isHidden = isHidden
        self.rows = rows
        self.few = few
        var survey = ColumnSurvey()
        if let few {
            for (value, firstRow, count) in few.distinct { survey.take(value, inRow: firstRow + 1, times: count) }
        } else {
            for position in rows.indices {
                if position % 4096 == 0 { try Task.checkCancellation() }
                survey.take(rows[position][path: path], inRow: position + 1, times: 1)
            }
        }
        self.survey = survey
        fewInSQL = few?.distinct.map { converted($0.value) } ?? []
    }

    /// The positions of the rows in the order of this column; `nil` if SQLite had better sort them.
    var rowsInOrder: [Int]? { needsExactOrder ? nil : few?.rowsInOrder(of: fewInSQL) }

    /// Two strings such as `3.1` and `3.10`, which are one number, but two versions.
    var mergedSpellings: (first: String, second: String)? {
        guard survey.isNumeric, let few else { return nil }
        var spellings: [SQLValue: String] = [:]
        for (entry, number) in zip(few.distinct, fewInSQL) where entry.value.kind == .string {
            let spelling = entry.value.plainText.trimmed
            guard case .real = number else { continue }
            if let other = spellings.updateValue(spelling, forKey: number), other != spelling {
                return (other, spelling)
            }
        }
        return nil
    }

    /// Its part of `CREATE TABLE`. The number in its type tells later which column a result came from.
    func declaration(numbered number: Int) -> String {
        // Under numeric affinity, SQLite would round a long integer before comparing it.
        let affinity = needsExactOrder ? "BLOB" : survey.isNumeric ? "NUMERIC" : "TEXT"
        let collation = needsExactOrder ? " COLLATE \(QueryFunctions.exactCollation)" : ""
        return "\(name.asSQLName) \(affinity)_\(number)\(isHidden ? " HIDDEN" : "")\(collation)"
    }

    /// Whether it has integers that SQLite can hold only as text.
    var needsExactOrder: Bool { survey.hasLongIntegers && survey.isNumeric }

    func value(inRow position: Int) -> SQLValue {
        guard let code = few?.codes[position] else { return converted(rows[position][path: path]) }
        return fewInSQL[Int(code)]
    }

    /// The JSON that a value of this column was.
    func restore(_ value: SQLValue) -> JSON {
        switch value {
        case .integer(let number) where survey.isBoolean && (0...1).contains(number):
            return JSON(number == 1)
        case .text(let text) where !survey.stringsThatSpellJSON.contains(text):
            if survey.firstContainer != nil, let container = JSON(container: text) { return container }
            let mayBeSpelt =
                (survey.hasLongIntegers && (survey.isNumeric || text.utf8.count > 18))
                || (survey.hasBooleans && Bool(text) != nil)
            return (mayBeSpelt ? try? JSON(parsing: text) : nil) ?? JSON(text)
        default:
            return value.json
        }
    }

    private func converted(_ json: JSON) -> SQLValue {
        switch json.kind {
        case .null: return .null
        case .boolean: return survey.isBoolean ? .integer(json.bool == true ? 1 : 0) : .text(json.description)
        case .number: return json.smallInteger.map(SQLValue.integer) ?? SQLValue(binding: json)
        case .string where survey.isNumeric: return json.paddedNumber.map(SQLValue.init) ?? .null
        case .string, .array, .object: return .text(json.plainText)
        }
    }
}
