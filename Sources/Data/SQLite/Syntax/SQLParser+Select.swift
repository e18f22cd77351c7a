import Failures
import Text

/// The clauses of a query.
extension SQLParser {
    private static let joinWords: Set<String> = [
        ",", "join", "natural", "left", "right", "full", "outer", "inner", "cross",
    ]

    mutating func select() throws -> Select {
        (depth, selectDepth) = (depth + 1, selectDepth + 1)
        defer { (depth, selectDepth) = (depth - 1, selectDepth - 1) }
        guard depth < Self.depthLimit else { throw Failure(SQLProblem.tooDeep) }
        names.selectCount += 1
        var query = Select()
        if take("with") { query.with = try commonTables() }
        guard isAt("select", "values") else { throw Failure(SQLProblem.notAQuery) }
        query.cores = [try core()]
        while isAt("union", "intersect", "except") {
            let joint = try advance().word + (take("all") ? " all" : "")
            names.hasCompound = true
            query.cores.append(try core())
            query.cores[query.cores.count - 1].joint = joint
        }
        if take("order", "by") { query.order = try list { try $0.orderTerm() } }
        while isAt("limit") || (!query.limit.isEmpty && isAt("offset", ",")) {
            query.limit += [.text(try advance().text), .expression(try expression(), .plain)]
        }
        return query
    }

    /// What stands in the brackets of `over`.
    mutating func windowDefinition() throws -> Fragment {
        try expect("(")
        var pieces: Fragment = [.text("(")]
        while !take(")") {
            if take("partition", "by") {
                pieces +=
                    [.text("PARTITION BY")] + Self.listing(try list { [.expression(try $0.expression(), .group)] })
            } else if isAt("order") {
                pieces += try ordering()
            } else {
                // The name of another window, or the frame.
                pieces.append(
                    isAt("?", "(") ? .expression(try expression(above: .and), .plain) : .text(try advance().text))
            }
        }
        return pieces + [.text(")")]
    }

    /// An `order by` that has no results to refer to.
    mutating func ordering() throws -> Fragment {
        guard take("order", "by") else { throw unexpected }
        let terms = try list { try $0.orderTerm() }
        return [.text("ORDER BY")]
            + Self.listing(
                terms.map { [.expression($0.expression, .order(isDescending: $0.isDescending)), .text($0.ending)] })
    }

    private static func listing(_ items: [Fragment]) -> Fragment { Array(items.joined(separator: [.text(",")])) }

    private mutating func commonTables() throws -> Fragment {
        let start: Fragment = [.text(take("recursive") ? "WITH RECURSIVE" : "WITH")]
        return start + Self.listing(try list { try $0.commonTable() })
    }

    private mutating func commonTable() throws -> Fragment {
        let start = position
        names.commonTables.insert(try name().lowercased())
        if take("(") {
            names.listedColumns.formUnion(try list { try $0.name().lowercased() })
            try expect(")")
        }
        while isAt("as", "not", "materialized") { try advance() }
        try expect("(")
        let pieces: Fragment = [.text(spelling(from: start)), .select(try select()), .text(")")]
        try expect(")")
        return pieces
    }

    private mutating func core() throws -> Select.Core {
        var core = Select.Core()
        if take("values") {
            core.source =
                [.text("VALUES")] + Self.listing(try list { [.text("(")] + (try $0.valuesRow()) + [.text(")")] })
            return core
        }
        try expect("select")
        core.isDistinct = take("distinct")
        _ = take("all")
        core.results = try list { try $0.result() }
        if take("from") { core.source = [.text("FROM")] + (try joinedTables()) }
        if take("where") { core.source += [.text("WHERE"), .expression(try expression(), .plain)] }
        if take("group", "by") { (core.groups, names.hasGroups) = (try list { try $0.expression() }, true) }
        if take("having") { core.ending = [.text("HAVING"), .expression(try expression(), .plain)] }
        if take("window") { core.ending += [.text("WINDOW")] + Self.listing(try list { try $0.namedWindow() }) }
        return core
    }

    private mutating func valuesRow() throws -> Fragment {
        try expect("(")
        let values = try list { [Piece.expression(try $0.expression(), .plain)] }
        try expect(")")
        return Self.listing(values)
    }

    private mutating func namedWindow() throws -> Fragment {
        let start = [Piece.text(try name().asSQLName), .text("AS")]
        try expect("as")
        return start + (try windowDefinition())
    }

    private mutating func result() throws -> Select.Result {
        let start = position
        if isAt("*") || (peek(1)?.word == "." && peek(2)?.word == "*") {
            while try advance().word != "*" {}
            names.hasStar = true
            names.hasInnerStar = names.hasInnerStar || selectDepth > 1
            return .star(spelling(from: start))
        }
        let value = try expression()
        let typed = spelling(from: start)
        let alias = try alias()
        names.selectedPaths.insert(alias ?? value.mention?.path ?? typed)
        if value.mention == nil || alias != nil { names.aliases.append(((alias ?? typed).lowercased(), value)) }
        return .value(value, alias: alias, spelling: typed)
    }

    private mutating func alias() throws -> String? {
        let isWindowClause = isAt("window") && peek(2)?.word == "as"
        return take("as") || (current?.plainName != nil && !isWindowClause) || current?.kind == .string
            ? try name() : nil
    }

    mutating func name() throws -> String {
        guard let name = current?.plainName ?? current?.stringContent else { throw unexpected }
        try advance()
        return name
    }

    private mutating func joinedTables() throws -> Fragment {
        var pieces = try table()
        while Self.joinWords.contains(current?.word ?? "") {
            while Self.joinWords.contains(current?.word ?? "") {
                names.hasNaturalJoin = names.hasNaturalJoin || isAt("natural")
                pieces.append(.text(try advance().text))
            }
            pieces += try table()
            if take("on") { pieces += [.text("ON"), .expression(try expression(), .plain)] }
            if take("using", "(") {
                pieces += [.text("USING (")] + Self.listing(try list { try $0.sharedColumn() }) + [.text(")")]
                try expect(")")
            }
        }
        return pieces
    }

    private mutating func sharedColumn() throws -> Fragment {
        guard let shared = try expression().mention else { throw unexpected }
        names.pairs.append((shared, shared))

        return [.text(shared.path.asSQLName)]
    }

    private mutating func table() throws -> Fragment {
        var pieces: Fragment
        var tableName = ""
        if take("(") {
            depth += 1
            defer { depth -= 1 }
            guard depth < Self.depthLimit else { throw Failure(SQLProblem.tooDeep) }
            pieces = [.text("(")] + (startsQuery ? [.select(try select())] : try joinedTables()) + [.text(")")]
            try expect(")")
        } else if peek(1)?.word == "(" {
            let function = try name().lowercased()
            names.functions.insert(function)
            pieces = [.text(function.asSQLName + "(")] + (try valuesRow()) + [.text(")")]
        } else {
            tableName = try namedTable()
            pieces = [.text(tableName.asSQLName)]
        }
        guard !Self.joinWords.contains(current?.word ?? ""), let alias = try alias() else { return pieces }
        names.tableAliases[alias.lowercased()] = tableName.lowercased()
        return pieces + [.text("AS " + alias.asSQLName)]
    }

    mutating func namedTable() throws -> String {
        let range = current?.range ?? 0..<0
        let table = try name()
        names.tables.append(Mention(qualifier: nil, path: table, range: range))
        return table
    }

    private mutating func orderTerm() throws -> Select.OrderTerm {
        let value = try expression()
        let (start, isDescending) = (position, isAt("desc"))
        while isAt("asc", "desc", "nulls", "first", "last") { try advance() }
        return Select.OrderTerm(expression: value, isDescending: isDescending, ending: spelling(from: start))
    }
}
