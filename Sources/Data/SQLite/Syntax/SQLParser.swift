import Failures
import JSON
import Text

/// Reads one `SELECT` into a tree, and notes the names that it uses and defines. SQLite checks all else.
struct SQLParser {
    /// What is known of a query's names, whatever their scope. All but the paths are in lower case.
    struct Names: Sendable {
        var mentions: [Mention] = []
        /// The names after `from` and `join`.
        var tables: [Mention] = []
        var commonTables: Set<String> = []
        /// The table that each alias stands for; empty for a subquery or a function.
        var tableAliases: [String: String] = [:]
        var aliases: [(name: String, expression: Expression)] = []
        /// The columns that are named in brackets after a common table.
        var listedColumns: Set<String> = []
        /// The paths that some `select` names as a result.
        var selectedPaths: Set<String> = []
        /// Pairs that are tested for equality, as in a join.
        var pairs: [(Mention, Mention)] = []
        /// Those that are tested against a string.
        var testedAsText: [Mention] = []
        var functions: Set<String> = []
        var hasStar: Bool = false
        var hasInnerStar: Bool = false
        var hasNaturalJoin: Bool = false
        var hasCompound: Bool = false
        var hasWindow: Bool = false
        var hasGroups: Bool = false
        /// Whether the outermost query has a total that is no window.
        var hasTotalOfAllRows: Bool = false
        var selectCount: Int = 0
        var placeholderCount: Int = 0
    }

    static let depthLimit: Int = 250

    private let tokens: [SQLToken]
    private let scalars: [Unicode.Scalar]
    let place: (Range<Int>) -> Span?
    private(set) var position: Int = 0
    var depth: Int = 0
    /// How many queries stand around the token at hand.
    var selectDepth: Int = 0
    var names: Names = .init()

    init(_ text: String, place: @escaping (Range<Int>) -> Span?) {
        scalars = Array(text.unicodeScalars)
        tokens = SQLToken.all(in: text).filter { $0.kind != .gap }
        self.place = place
        names.tableAliases = Self.possibleQualifiers(among: tokens)
    }

    /// All of the text as a query.
    mutating func wholeQuery() throws -> Select {
        guard startsQuery else { throw Failure(SQLProblem.notAQuery) }
        let query = try select()
        let hasEnded = take(";")
        while take(";") {}
        guard current == nil else { throw hasEnded ? Failure(SQLProblem.notAQuery) : unexpected }
        return query
    }

    mutating func wholeExpression() throws -> Expression {
        let whole = try expression()
        guard current == nil else { throw unexpected }
        return whole
    }

    var current: SQLToken? { peek(0) }
    var startsQuery: Bool { isAt("select", "with", "values") }

    func peek(_ ahead: Int) -> SQLToken? { position + ahead < tokens.count ? tokens[position + ahead] : nil }

    func isAt(_ words: String...) -> Bool { words.contains(current?.word ?? "") }

    @discardableResult
    mutating func advance() throws -> SQLToken {
        guard let token = current else { throw unexpected }
        position += 1
        return token
    }

    /// Steps over these words, if they are next.
    mutating func take(_ words: String...) -> Bool {
        guard words.indices.allSatisfy({ peek($0)?.word == words[$0] }) else { return false }
        position += words.count
        return true
    }

    mutating func expect(_ word: String) throws { guard take(word) else { throw unexpected } }

    mutating func list<Item>(of item: (inout SQLParser) throws -> Item) throws -> [Item] {
        var items = [try item(&self)]
        while take(",") { items.append(try item(&self)) }
        return items
    }

    /// The text as it was typed, from an earlier token up to the one at hand.
    func spelling(from start: Int) -> String {
        guard start < position else { return "" }
        return String(
            String.UnicodeScalarView(scalars[tokens[start].range.lowerBound..<tokens[position - 1].range.upperBound]))
    }

    var unexpected: Failure {
        Failure(
            SQLProblem.syntax(near: current?.text, after: tokens.last?.text),
            at: (current ?? tokens.last).flatMap { place($0.range) })
    }

    /// A result names its table before `from` does, so the tables and their aliases are looked for first.
    private static func possibleQualifiers(among tokens: [SQLToken]) -> [String: String] {
        var isAmongTables = [false]
        var qualifiers: [String: String] = [:]
        for (position, token) in tokens.enumerated() {
            switch token.word {
            case "(": isAmongTables.append(false)
            case ")" where isAmongTables.count > 1: isAmongTables.removeLast()
            case "from", "join":
                isAmongTables[isAmongTables.count - 1] = position == 0 || tokens[position - 1].word != "distinct"
            case "on", "using", "where", "group", "having", "window", "order", "limit", "select":
                isAmongTables[isAmongTables.count - 1] = false
            default:
                if isAmongTables.last == true, let name = token.plainName {
                    qualifiers[name.lowercased()] = name.lowercased()
                }
            }
        }
        return qualifiers
    }
}
