import Failures
import JSON
import Rows
import Text

/// A query's tables, and what its names stand for.
final class QueryScope {
    let tables: [RowTable]
    let names: SQLParser.Names
    /// For each `?`, whether its value is a spelt one.
    private let speltPlaceholders: [Bool]
    /// In lower case.
    private var speltAliases: Set<String> = []

    init(tables: [RowTable], names: SQLParser.Names, speltPlaceholders: [Bool]) {
        self.tables = tables
        self.names = names
        self.speltPlaceholders = speltPlaceholders
        // A string tells `3.10` from `3.1`, so the cells that it is set against must too.
        for column in names.testedAsText.flatMap(columns) where column.hasNumbersInStrings { column.isSpelt = true }
        spreadAmongPairs()
        while let found = names.aliases.first(where: { !speltAliases.contains($0.name) && mayBeSpelt($0.expression) }) {
            speltAliases.insert(found.name)
        }
    }

    var allColumns: [QueryColumn] { tables.flatMap(\.columns) }

    var hasSpeltValues: Bool {
        !speltAliases.isEmpty || speltPlaceholders.contains(true) || allColumns.contains(where: \.isSpelt)
    }

    var hasLongNumbers: Bool { allColumns.contains(where: \.hasLongNumbers) }

    /// The name of the column in SQLite.
    func name(of mention: Mention) -> String {
        guard let own = columns(for: mention).first?.name else { return mention.path }
        // An alias keeps its own letter case.
        return own.equalsIgnoringCase(mention.path) && isAlias(mention) ? mention.path : own
    }

    func mayBeSpelt(_ expression: Expression) -> Bool {
        switch expression {
        case .name(let mention):
            // A `union` and a list of columns hand values on by position, under any name.
            let isRenamed = (names.hasCompound || !names.listedColumns.isEmpty) && hasSpeltValues
            return isRenamed || speltAliases.contains(mention.path.lowercased())
                || columns(for: mention).contains(where: \.isSpelt)
        case .placeholder(let position): return speltPlaceholders[position]
        case .call(let call):
            return call.name == "bool" || call.pickedPositions.contains { mayBeSpelt(call.arguments[$0]) }
        case .choice(_, let branches, let otherwise):
            return (branches.map(\.then) + [otherwise].compactMap(\.self)).contains(where: mayBeSpelt)
        case .subquery(let query):
            return query.cores.compactMap(\.results.first).contains { result in
                if case .value(let value, _, _) = result { mayBeSpelt(value) } else { hasSpeltValues }
            }
        default: return expression.isLongLiteral
        }
    }

    /// Whether it is surely a table's own column of spelt values, whose collation can find its equals.
    func isSearchable(_ expression: Expression) -> Bool {
        guard let mention = expression.mention, !isAlias(mention), !names.hasCompound else { return false }
        let found = columns(for: mention)
        return !found.isEmpty && found.allSatisfy { $0.isSpelt && !$0.hasContainers }
    }

    /// Spreadsheets head columns with years, and `2025 - 2024` would be 1.
    func checkIsNoColumnsName(_ operand: Expression) throws {
        guard case .literal(let text) = operand, text.utf8.count == 4, text.utf8.allSatisfy(\.isDigit),
            tables.contains(where: { $0.rows.sample.rows.first?.json.member(text) != nil })
        else { return }
        throw Failure(SQLProblem.numberNamesColumn(text))
    }

    func columns(for mention: Mention) -> [QueryColumn] {
        Self.tables(for: mention, among: tables, names: names).compactMap { $0.column(for: mention.path) }
    }

    /// The table that the name's qualifier stands for, or else all.
    static func tables(for mention: Mention, among all: [RowTable], names: SQLParser.Names) -> [RowTable] {
        let tableName = mention.qualifier.flatMap { names.tableAliases[$0.lowercased()] }
        let named = all.filter { $0.name.lowercased() == tableName }
        return named.isEmpty ? all : named
    }

    private func isAlias(_ mention: Mention) -> Bool { names.defines(mention.path) }

    /// Two columns that are joined must be shown to SQLite in the same form.
    private func spreadAmongPairs() {
        var groups = names.pairs.map { columns(for: $0) + columns(for: $1) }
        if names.hasNaturalJoin { groups += Dictionary(grouping: allColumns) { $0.name.lowercased() }.values }
        while let mixed = groups.first(where: { $0.contains(where: \.isSpelt) && !$0.allSatisfy(\.isSpelt) }) {
            for column in mixed { column.isSpelt = true }
        }
    }
}

extension SQLParser.Names {
    private static let builtInColumns: Set<String> = ["rowid", "_rowid_", "oid"]
    private static let columnsOfJSON: Set<String> = [
        "key", "value", "type", "atom", "id", "parent", "fullkey", "path", "json", "root",
    ]

    /// Whether the query itself gives something this name.
    func defines(_ path: String) -> Bool {
        let name = path.lowercased()
        return listedColumns.contains(name) || aliases.contains { $0.name == name }
    }

    /// Whether the name may be something other than a path of the rows.
    func explains(_ path: String) -> Bool {
        let name = path.lowercased()
        let walksJSON = !functions.isDisjoint(with: ["json_each", "json_tree"])
        return defines(path) || Self.builtInColumns.contains(name) || (walksJSON && Self.columnsOfJSON.contains(name))
            || name.wholeMatch(of: /column\d+/) != nil
    }
}
