import ModuleKit
import Text

/// Turns a query as it was typed into SQLite's SQL, token by token, and gives its tables the columns that it names.
struct QueryRewriter {
    /// The SQL that stands for each token.
    private(set) var pieces: [String]
    private let text: QueryText
    private let tables: [RowTable]
    private let warnings: QueryWarnings
    /// The tokens that may spell `true` or `false` where SQL needs 1 or 0.
    private var booleanTokens: Set<Int> = []

    init(_ text: QueryText, over tables: [RowTable], warnings: QueryWarnings) throws {
        self.text = text
        self.tables = tables
        self.warnings = warnings
        pieces = text.tokens.map(\.text)
        if text.wantsAllColumns { for table in tables { try table.addAllColumns() } }
        for mention in text.mentions { try resolve(mention) }
        warnings.checkQuery(over: tables)
        for token in booleanTokens { pieces[token] = "\(QueryFunctions.truth)(\(pieces[token]))" }
        rewriteOperators()
    }

    private mutating func resolve(_ mention: QueryText.Mention) throws {
        let named = tables.filter { mention.table?.equalsIgnoringCase($0.name) == true }
        let columns = try (named.isEmpty ? tables : named).compactMap { try $0.column(at: mention.path) }
        let name = columns.first?.name ?? mention.path
        if columns.contains(where: { !$0.name.equalsIgnoringCase(name) }) {
            warnings.warn(
                "`\(mention.path)` may be taken for a key in another letter case; put its table's own name before it")
        }
        guard case .names(let names) = text.tokens[mention.token].kind else { return }
        if names.count > 1 || !names[0].positions.isEmpty || !name.equalsIgnoringCase(mention.path) {
            pieces[mention.token] = [mention.table, name].compactMap { $0?.asSQLName }.joined(separator: ".")
        }
        for column in columns { warnings.check(column, at: mention.token) }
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
