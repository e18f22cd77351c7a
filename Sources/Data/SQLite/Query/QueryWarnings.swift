import JSON
import ModuleKit
import Platform
import Rows
import Text

/// Warns where SQL will read a query, or the values that it names, otherwise than they were probably meant.
struct QueryWarnings {
    let text: QueryText
    /// One for each `?`.
    let values: [JSON]
    let warn: (String) -> Void

    /// Looks at one place where the query names a column.
    func check(_ column: QueryColumn, at token: Int) {
        warnOfMisuse(of: column, at: token)
        warnOfTimesAgainstADay(in: column, at: token)
    }

    /// Looks at the query as a whole, once the tables have the columns that it names.
    func checkQuery(over tables: [RowTable]) {
        text.slips.forEach(warn)
        warnOfNumbersThatNameColumns(of: tables)
        warnOfMergedSpellings(in: tables)
    }

    private func warnOfMisuse(of column: QueryColumn, at token: Int) {
        let survey = column.survey
        let isInArithmetic = text.isInArithmetic(token)
        if survey.hasLongIntegers, isInArithmetic || text.isTotalled(token) {
            warn("`\(column.path)` has numbers of which SQL's arithmetic keeps only the first 15 digits")
        }
        let isUsedAsNumber = isInArithmetic || text.isArgumentOfMath(token) || text.isOrderedAgainstNumber(token)
        if let (value, row) = survey.firstTextAmongNumbers ?? (isUsedAsNumber ? survey.firstText : nil) {
            let shown = value.singleLine.cut(to: 40)
            warn("`\(column.path)` is `\(shown)` in row \(row), so to SQL all its values are text, not numbers")
        } else if let (value, row) = survey.figureAsText, text.isOrderedOrCast(token) {
            warn("`\(column.path)` is `\(value)` in row \(row), which to SQL is text, not a number or a date")
        } else if let (value, row) = survey.firstContainer, isUsedAsNumber || text.isComparedWithScalar(token) {
            let shown = value.singleLine.cut(to: 40)
            warn("`\(column.path)` is `\(shown)` in row \(row), which to SQL is one text; `flatten` gives its elements")
        }
    }

    private func warnOfTimesAgainstADay(in column: QueryColumn, at token: Int) {
        guard column.survey.hasTimes, let limit = text.inclusiveLimit(of: token).map(constant),
            limit.count == 10, Day(spelt: limit) != nil
        else { return }
        warn("`\(column.path)` has times, which to SQL come after '\(limit)'; day(\(column.path)) gives whole days")
    }

    /// What a string holds, or what a `?` is bound to.
    private func constant(at token: Int) -> String {
        guard text.tokens[token].text == "?" else { return text.tokens[token].text.filter { $0 != "'" } }
        return values.dropFirst(text.tokens[..<token].count { $0.text == "?" }).first?.plainText ?? ""
    }

    private func warnOfMergedSpellings(in tables: [RowTable]) {
        for column in tables.flatMap(\.columns) {
            guard let (first, second) = column.mergedSpellings else { continue }
            warn("`\(column.path)` has `\(first)` and `\(second)`, which to SQL are one number")
        }
    }

    /// Spreadsheets head columns with years. A small number is more likely meant as itself.
    private func warnOfNumbersThatNameColumns(of tables: [RowTable]) {
        for token in text.tokens where token.kind == .wholeNumber && token.text.count > 3 {
            guard tables.contains(where: { $0.results.rows.first?.json.member(token.text) != nil }) else { continue }
            warn("\(token.text) is read as a number; the column of that name is \"\(token.text)\", in double quotes")
        }
    }
}
