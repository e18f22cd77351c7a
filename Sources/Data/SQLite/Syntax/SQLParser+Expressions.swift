import Failures
import JSON
import Text

/// Expressions, by SQLite's precedence.
extension SQLParser {
    enum Precedence: Int {
        case lowest, or, and, not, equality, order, bits, sum, product, concatenation, collation
    }

    private static let precedences: [String: Precedence] = [
        "or": .or, "and": .and, "<": .order, "<=": .order, ">": .order, ">=": .order, "&": .bits, "|": .bits,
        "<<": .bits,
        ">>": .bits, "+": .sum, "-": .sum, "*": .product, "/": .product, "%": .product, "||": .concatenation,
        "->": .concatenation, "->>": .concatenation, "collate": .collation,
    ].merging(
        "= == != <> is isnull notnull not in between like glob regexp match".split(separator: " ").map {
            (String($0), .equality)
        }
    ) { first, _ in first }

    /// Reads for as long as the operators bind tighter than `floor`.
    mutating func expression(above floor: Precedence = .lowest) throws -> Expression {
        let outerDepth = depth
        defer { depth = outerDepth }
        var left = try deeper { try $0.operand() }
        while let precedence = Self.precedences[current?.word ?? ""], precedence.rawValue > floor.rawValue {
            left = try deeper { [left] in try $0.operation(on: left, precedence) }
        }
        return left
    }

    private mutating func deeper(_ read: (inout SQLParser) throws -> Expression) throws -> Expression {
        depth += 1
        guard depth < Self.depthLimit else { throw Failure(SQLProblem.tooDeep) }
        return try read(&self)
    }

    private mutating func operation(on left: Expression, _ precedence: Precedence) throws -> Expression {
        let word = try advance().word
        switch word {
        case "collate": return .postfix(left, "COLLATE " + (try name().asSQLName))
        case "isnull", "notnull": return .postfix(left, word)
        case "not" where take("null"): return .postfix(left, "notnull")
        case "not" where isAt("in", "between", "like", "glob", "regexp", "match"):
            return .prefix("not", try operation(on: left, precedence))
        case "not": throw unexpected
        case "in": return try membership(of: left)
        case "is":
            // `is distinct from` is `is not`.
            let isNegated = take("not") != take("distinct", "from")
            return .binary(left, isNegated ? "is not" : "is", try expression(above: .equality))
        case "between":
            let lower = try expression(above: .equality)
            try expect("and")
            return .between(left, lower, try expression(above: .equality))
        case "like", "glob", "regexp", "match":
            let pattern = try expression(above: .equality)
            return .like(left, word, pattern: pattern, escape: take("escape") ? try expression(above: .order) : nil)
        default:
            let right = try expression(above: precedence)
            if precedence == .equality { noteTest(of: left, against: [right]) }
            return .binary(left, ["==": "=", "<>": "!="][word] ?? word, right)
        }
    }

    private mutating func membership(of left: Expression) throws -> Expression {
        guard take("(") else {
            var all = Select.Core()
            (all.results, all.source) = ([.star("*")], [.text("FROM " + (try namedTable().asSQLName))])
            names.hasStar = true
            return .amongRows(left, Select(cores: [all]))
        }

        let test: Expression
        if startsQuery {
            test = .amongRows(left, try select())
        } else {
            let items = isAt(")") ? [] : try list { try $0.expression() }
            noteTest(of: left, against: items.filter(\.isString))
            test = .among(left, items)
        }
        try expect(")")
        return test
    }

    private mutating func noteTest(of left: Expression, against others: [Expression]) {
        for (first, second) in others.flatMap({ [(left, $0), ($0, left)] }) {
            guard let mention = first.mention else { continue }
            if let other = second.mention { names.pairs.append((mention, other)) }
            if second.isString { names.testedAsText.append(mention) }
        }
    }

    private mutating func operand() throws -> Expression {
        guard let token = current else { throw unexpected }
        if token.kind == .unquotedDate { throw Failure(SQLProblem.unquotedDate(token.text), at: place(token.range)) }
        if take("not") { return .prefix("not", try expression(above: .not)) }
        if isAt("-", "+", "~") { return .prefix(try advance().word, try expression(above: .collation)) }
        if take("exists") { return .prefix("exists", try operand()) }
        if take("(") { return try bracketed() }
        if take("case") { return try choice() }
        if take("cast", "(") { return try cast() }
        if take("?") {
            names.placeholderCount += 1
            return .placeholder(names.placeholderCount - 1)
        }
        if isAt("$", ":", "@") { throw Failure(SQLProblem.ownPlaceholder, at: place(token.range)) }
        if token.kind == .string { return .string(try advance().text) }
        if token.kind == .literal || isAt("null", "true", "false", "current_date", "current_time", "current_timestamp")
        {
            return .literal(try advance().word)
        }
        guard case .names(let parts) = token.kind,
            parts.count > 1 || token.plainName != nil || !parts[0].positions.isEmpty
        else { throw unexpected }
        try advance()
        return parts.count == 1 && take("(")
            ? .call(try call(named: parts[0].text.lowercased())) : mention(parts, at: token.range)
    }

    private mutating func mention(_ parts: [SQLToken.Name], at range: Range<Int>) -> Expression {
        let isQualified =
            parts.count > 1 && parts[0].positions.isEmpty && names.tableAliases[parts[0].text.lowercased()] != nil
        let steps = parts.dropFirst(isQualified ? 1 : 0)
        // One name in quotes is a whole path, dots and all.
        let path =
            steps.count > 1
            ? steps.reduce("") { JSONPath.text(of: $1.text, under: $0) + $1.positions }
            : steps.map { $0.text + $0.positions }.joined()
        let mention = Mention(qualifier: isQualified ? parts[0].text : nil, path: path, range: range)
        names.mentions.append(mention)
        return .name(mention)
    }

    private mutating func bracketed() throws -> Expression {
        let items = startsQuery ? [.subquery(try select())] : try list { try $0.expression() }
        try expect(")")
        return items.count == 1 ? items[0] : .row(items)
    }

    private mutating func choice() throws -> Expression {
        let subject = isAt("when") ? nil : try expression()
        var branches: [(when: Expression, then: Expression)] = []
        repeat {
            try expect("when")
            let test = try expression()
            try expect("then")
            branches.append((test, try expression()))
        } while isAt("when")
        let otherwise = take("else") ? try expression() : nil
        try expect("end")
        if let subject { noteTest(of: subject, against: branches.map(\.when)) }
        return .choice(subject: subject, branches: branches, otherwise: otherwise)
    }

    private mutating func cast() throws -> Expression {
        let value = try expression()
        try expect("as")
        let start = position
        while !isAt("(", ")") { try advance() }
        if take("(") { while try advance().word != ")" {} }
        let type = spelling(from: start)
        try expect(")")
        return .cast(value, type: type)
    }

    private mutating func call(named name: String) throws -> Expression.Call {
        names.functions.insert(name)
        var call = Expression.Call(name: name, isDistinct: take("distinct"))
        _ = take("all")
        if take("*") {
            call.arguments = [.literal("*")]
        } else if !isAt(")") {
            call.arguments = try list { try $0.expression() }
        }
        if isAt("order") { call.ordering = try ordering() }
        try expect(")")
        if take("filter", "(", "where") {
            call.ending = [.text("FILTER (WHERE"), .expression(try expression(), .plain), .text(")")]
            try expect(")")
        }
        if take("over") {
            names.hasWindow = true
            call.ending += [.text("OVER")] + (isAt("(") ? try windowDefinition() : [.text(try self.name().asSQLName)])
        } else if selectDepth == 1, FunctionKind.aggregates.contains(name),
            FunctionKind(of: call) != .extreme || call.arguments.count == 1
        {
            names.hasTotalOfAllRows = true
        }
        return call
    }
}
