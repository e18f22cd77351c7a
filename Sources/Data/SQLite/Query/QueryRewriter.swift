import JSON
import ModuleKit
import Platform
import Rows
import Text

/// Turns a query as it was typed into SQLite's SQL, token by token, and gives its tables the columns that it names.
struct QueryRewriter {
    /// The SQL that stands for each token.
    private(set) var pieces: [String]
    private let text: QueryText
    private let tables: [RowTable]
    /// One for each `?`.
    private let values: [JSON]
    private let warn: (String) -> Void
    /// The tokens that may spell `true` or `false` where SQL needs 1 or 0.
    private var booleanTokens: Set<Int> = []

    init(_ text: QueryText, over tables: [RowTable], values: [JSON], warn: @escaping (String) -> Void) throws {
        self.text = text
        self.tables = tables
        self.values = values
        self.warn = warn
        pieces = text.tokens.map(\.text)
        if text.wantsAllColumns { for table in tables { try table.addAllColumns() } }
        for mention in text.mentions { try resolve(mention) }
        text.slips.forEach(warn)
        warnOfNumbersThatNameColumns()
        warnOfMergedSpellings()
        for token in booleanTokens { pieces[token] = "\(QueryFunctions.truth)(\(pieces[token]))" }
        rewriteOperators()
    }

    private mutating func resolve(_ mention: QueryText.Mention) throws {
        let named = tables.filter { mention.table?.equalsIgnoringCase($0.name) == true }
        let columns = try (named.isEmpty ? tables : named).compactMap { try $0.column(at: mention.path) }
        let name = columns.first?.name ?? mention.path
        if columns.contains(where: { !$0.name.equalsIgnoringCase(name) }) {
            warn("`\(mention.path)` may be taken for a key in another letter case; put its table's own name before it")
        }
        guard case .names(let names) = text.tokens[mention.token].kind else { return }
        if names.count > 1 || !names[0].positions.isEmpty || !name.equalsIgnoringCase(mention.path) {
            pieces[mention.token] = [mention.table, name].compactMap { $0?.asSQLName }.joined(separator: ".")
        }
        for column in columns {
            warnOfMisuse(of: column, at: mention.token)
            warnOfTimesAgainstADay(in: column, at: mention.token)
        }
        noteBooleans(of: columns, at: mention.token)
    }

    /// Lets `true` and `'true'` both work, whether the rows have Booleans or, as from a CSV file, the words.
    private mutating func noteBooleans(of columns: [QueryColumn], at token: Int) {
        let hasWords = columns.contains(where: \.survey.spellsBooleans)
        guard hasWords || columns.contains(where: \.survey.isBoolean) else { return }
        let others = text.tokensTested(against: token)
        let spellings = others.map { text.tokens[$0].text.lowercased() }
        // A test for an empty cell needs the cell as it is.
        let isTested = !others.isEmpty && !spellings.contains("''") && !spellings.contains("null")
        guard isTested || text.isUsedAsTruth(token) else { return }
        if hasWords { booleanTokens.insert(token) }
        // `is true` is an operator of its own, which must stay whole.
        for (other, spelling) in zip(others, spellings) where Bool(spelling) == nil { booleanTokens.insert(other) }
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
        guard column.survey.hasTimes else { return }
        for limit in text.limitsThatSplitADay(for: token).map(constant)
        where limit.count == 10 && Day(spelt: limit) != nil {
            warn("`\(column.path)` has times, which to SQL come after '\(limit)'; day(\(column.path)) gives whole days")
        }
    }

    /// What a string holds, or what a `?` is bound to.
    private func constant(at token: Int) -> String {
        guard text.tokens[token].text == "?" else { return text.tokens[token].text.filter { $0 != "'" } }
        return values.dropFirst(text.tokens[..<token].count { $0.text == "?" }).first?.plainText ?? ""
    }

    private func warnOfMergedSpellings() {
        for column in tables.flatMap(\.columns) {
            guard let (first, second) = column.mergedSpellings else { continue }
            warn("`\(column.path)` has `\(first)` and `\(second)`, which to SQL are one number")
        }
    }

    /// Spreadsheets head columns with years. A small number is more likely meant as itself.
    private func warnOfNumbersThatNameColumns() {
        for token in text.tokens where token.kind == .wholeNumber && token.text.count > 3 {
            guard tables.contains(where: { $0.results.rows.first?.json.member(token.text) != nil }) else { continue }
            warn("\(token.text) is read as a number; the column of that name is \"\(token.text)\", in double quotes")
        }
    }

    private mutating func rewriteOperators() {
        let hasLongIntegers = tables.contains { $0.columns.contains(where: \.survey.hasLongIntegers) }
        for (position, token) in text.tokens.enumerated() {
            if token.text == "/" {
                // SQLite would drop the remainder of two whole numbers.
                pieces[position] = " *1.0/"
            } else if token.kind == .wholeNumber, hasLongIntegers, Int(token.text) == nil {
                pieces[position] = "('\(token.text)' COLLATE \(QueryFunctions.exactCollation))"
            } else if token.keyword == "year", let end = text.endOfCall(at: position) {
                // Only a cast makes `year(d) = 2025` compare its sides as the same kind.
                pieces[position] = "CAST/**/(" + token.text
                pieces[end] = ")/**/AS TEXT)"
            }
        }
    }
}
