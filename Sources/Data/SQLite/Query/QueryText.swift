import JSON
import Rows

/// A query as the user typed it, and what it refers to.
struct QueryText {
    /// A name that may be a column.
    struct Mention {
        let token: Int
        let table: String?
        let path: String
    }

    private static let wordsEndingTables: Set<String> = [
        "on", "using", "where", "group", "having", "window", "order", "limit", "union", "except", "intersect", "select",
    ]

    /// Every token, with the white space and comments. Together they spell the query.
    let tokens: [SQLToken]
    /// The names of tables and their aliases, as typed.
    private(set) var tableNames: [String] = []
    private(set) var mentions: [Mention] = []
    /// The positions of the tokens that are no gaps.
    let words: [Int]

    init(_ text: String) {
        let tokens = SQLToken.all(in: text)
        self.tokens = tokens
        words = tokens.indices.filter { tokens[$0].kind != .gap }
        let tablePositions = tableTokens()
        for case .names(let names) in tablePositions.map({ tokens[$0].kind }) { tableNames.append(names[0].text) }
        let qualifiers = Set(tableNames.map { $0.lowercased() })
        let skipped = Set(tablePositions)
        mentions = words.indices.compactMap { word in
            let position = words[word]
            guard case .names(let names) = tokens[position].kind, !skipped.contains(position),
                self[word + 1]?.text != "(" || names.count > 1
            else { return nil }
            let isQualified =
                names.count > 1 && names[0].positions.isEmpty && qualifiers.contains(names[0].text.lowercased())
            return Mention(
                token: position, table: isQualified ? names[0].text : nil,
                path: Self.path(of: names.dropFirst(isQualified ? 1 : 0)))
        }
    }

    /// Whether it needs every column: by `*`, but not by `count(*)` or a product.
    var wantsAllColumns: Bool {
        words.indices.contains { word in
            let isStar =
                self[word]?.text == "*"
                && ["select", "distinct", "all", ",", "."].contains(self[word - 1]?.text.lowercased())
            return isStar || self[word]?.keyword == "natural"
        }
    }

    func has(_ keyword: String) -> Bool { tokens.contains { $0.keyword == keyword } }

    /// Whether it calls a function whose result is an array or an object.
    var makesJSON: Bool { tokens.contains { $0.keyword == "split" || $0.keyword?.hasPrefix("json") == true } }

    /// Whether it calls a function whose result is one of the values that it was given.
    var picksValues: Bool { tokens.contains { ["min", "max", "coalesce", "ifnull"].contains($0.keyword) } }

    /// The position of the bracket that ends a call of the function at this token.
    func endOfCall(at token: Int) -> Int? {
        guard let word = words.firstIndex(of: token), self[word + 1]?.text == "(" else { return nil }
        var depth = 0
        return words[(word + 1)...].first { position in
            depth += tokens[position].text == "(" ? 1 : tokens[position].text == ")" ? -1 : 0
            return depth == 0
        }
    }

    subscript(word: Int) -> SQLToken? { words.indices.contains(word) ? tokens[words[word]] : nil }

    /// The names that stand after FROM or JOIN, outside any further brackets.
    private func tableTokens() -> [Int] {
        var isAmongTables = [false]
        return words.indices.compactMap { word in
            let token = tokens[words[word]]
            let level = isAmongTables.count - 1
            switch token.keyword ?? token.text {
            case "(": isAmongTables.append(false)
            case ")" where level > 0: isAmongTables.removeLast()
            case "join", "from": isAmongTables[level] = self[word - 1]?.keyword != "distinct"
            case let keyword where Self.wordsEndingTables.contains(keyword): isAmongTables[level] = false
            default: if isAmongTables[level], case .names = token.kind { return words[word] }
            }
            return nil
        }
    }

    /// One name in quotes is a whole path, dots and all.
    private static func path(of names: ArraySlice<SQLToken.Name>) -> String {
        guard names.count > 1 else { return names.map { $0.text + $0.positions }.joined() }
        return names.reduce("") { JSONPath.text(of: $1.text, under: $0) + $1.positions }
    }
}
