import Failures
import Text
import Values

extension Translator {
    /// SQLite's functions take at most 127 arguments.
    private static let longestList: Int = 120

    /// The expression, whose value may be a spelt one. It binds tighter than any operator.
    func raw(_ expression: Expression) throws -> String {
        switch expression {
        case .literal(let text): return expression.isLongLiteral ? "apish_long('\(text)')" : text
        case .string(let text): return text
        case .placeholder(let position): return "?\(position + 1)"
        case .name(let mention):
            return [mention.qualifier, scope.name(of: mention)].compactMap { $0?.asSQLName }.joined(separator: ".")
        case .call(let call): return try sql(of: call)
        case .cast(let value, let type): return try cast(value, to: type)
        case .choice(let subject, let branches, let otherwise):
            return try choice(subject, branches, otherwise: otherwise)
        case .prefix("exists", let query): return "(EXISTS \(try raw(query)))"
        case .prefix("-", .literal(let text)) where Int("-" + text) != nil: return "(-\(text))"
        case .prefix(let mark, let value):
            return "(\(mark) \(try sql(of: value, as: mark == "not" || mark == "+" ? .plain : .number)))"
        case .postfix(let value, let ending): return "(\(try sql(of: value, as: .plain)) \(ending))"
        case .binary(let left, let mark, let right): return try binary(left, mark, right)
        case .between(let value, let lower, let upper):
            return "(\(try binary(value, ">=", lower)) AND \(try binary(value, "<=", upper)))"
        case .like(let value, let word, let pattern, let escape):
            let ending = try escape.map { " ESCAPE " + (try sql(of: $0, as: .text)) } ?? ""
            return "(\(try sql(of: value, as: .text)) \(word) \(try sql(of: pattern, as: .text))\(ending))"
        case .among(let value, let items): return try membership(of: value, in: items)
        case .amongRows(let value, let query):
            return "(\(try matchable(value)) IN (\(try sql(of: query, resultsAs: .match))))"
        case .subquery(let query): return "(\(try sql(of: query)))"
        case .row(let items): return "(\(try list(items, as: .plain)))"
        }
    }

    private func list(_ items: [Expression], as role: Role) throws -> String {
        try items.map { try sql(of: $0, as: role) }.joined(separator: ", ")
    }

    private func matchable(_ value: Expression) throws -> String {
        guard case .row(let items) = value else { return try sql(of: value, as: .match) }
        return "(\(try list(items, as: .match)))"
    }

    private func binary(_ left: Expression, _ mark: String, _ right: Expression) throws -> String {
        func native(_ role: Role) throws -> String {
            "(\(try sql(of: left, as: role)) \(mark) \(try sql(of: right, as: role)))"
        }
        let isSQLites = left.comparesInSQLitesWay || right.comparesInSQLitesWay
        switch mark {
        case _ where Arithmetic(rawValue: mark) != nil: return try arithmetic(.binary(left, mark, right))
        case "||": return try native(.text)
        case "&", "|", "<<", ">>": return try native(.number)
        case "<" where !isSQLites, "<=" where !isSQLites, ">" where !isSQLites, ">=" where !isSQLites:
            return "(apish_compare(\(try comparand(left)), \(try comparand(right))) \(mark) 0)"
        case "=" where !isSQLites: return try equality(left, right) ?? native(.plain)
        case "!=" where !isSQLites: return try equality(left, right).map { "(NOT \($0))" } ?? native(.plain)
        case "is", "is not":
            // `is true` and `is null` are operators of their own.
            guard !isSQLites, !right.isWordLiteral, let test = try equality(left, right) else {
                return try native(.plain)
            }
            let bothEmpty = "\(try sql(of: left, as: .present)) ISNULL AND \(try sql(of: right, as: .present)) ISNULL"
            return "(\(mark == "is" ? "" : "NOT ")coalesce(\(test), \(bothEmpty)))"
        default: return try native(.plain)
        }
    }

    /// `a + b * c - d` is one call, since SQLite's parser could not nest a long chain.
    private func arithmetic(_ whole: Expression) throws -> String {
        var (first, marks, operands) = (whole, "", [Expression]())
        while case .binary(let left, let mark, let right) = first, Arithmetic(rawValue: mark) != nil,
            operands.count < Self.longestList
        {
            (first, marks, operands) = (left, mark + marks, [right] + operands)
        }
        for operand in [first] + operands { try scope.checkIsNoColumnsName(operand) }
        return "apish_arithmetic('\(marks)', \(try list([first] + operands, as: .passing)))"
    }

    /// SQLite gives the present time in UTC without saying so, and a time with no offset would be read as a local one.
    private func comparand(_ side: Expression) throws -> String {
        let value = try raw(side)
        let isUTCNow =
            value.lowercased().hasPrefix("\"datetime\"(apish_time('now')") && !value.lowercased().contains("localtime")
        return isUTCNow || value == "current_timestamp" ? "(\(value) || 'Z')" : value
    }

    /// `nil` where SQLite's own test is right, which lets a join search by its key.
    private func equality(_ left: Expression, _ right: Expression) throws -> String? {
        let isSpelt = mayBeSpelt(left) || mayBeSpelt(right)
        guard isSpelt || (left.mention == nil && right.mention == nil) else { return nil }
        let test = "apish_among(\(try raw(left)), \(try raw(right)))"
        guard scope.isSearchable(left), scope.isSearchable(right) else { return test }
        return "(\(try raw(left)) = \(try raw(right)) AND \(test))"
    }

    private func membership(of value: Expression, in items: [Expression]) throws -> String {
        let isSpelt = ([value] + items).contains(where: mayBeSpelt)
        guard !value.comparesInSQLitesWay, !items.isEmpty, isSpelt || value.mention == nil else {
            return "(\(try sql(of: value, as: .plain)) IN (\(try list(items, as: .plain))))"
        }
        let tests = try stride(from: 0, to: items.count, by: Self.longestList).map { start in
            "apish_among(\(try list([value] + items.dropFirst(start).prefix(Self.longestList), as: .passing)))"
        }
        return "(\(tests.joined(separator: " OR ")))"
    }

    private func choice(
        _ subject: Expression?, _ branches: [(when: Expression, then: Expression)], otherwise: Expression?
    ) throws -> String {
        let tests = try branches.map { when, then in
            "WHEN \(try sql(of: subject.map { .binary($0, "=", when) } ?? when, as: .plain)) THEN \(try raw(then))"
        }
        return "CASE \(tests.joined(separator: " ")) ELSE \(try raw(otherwise ?? .literal("null"))) END"
    }

    private func cast(_ value: Expression, to type: String) throws -> String {
        let isText = ["char", "clob", "text", "blob"].contains { type.lowercased().contains($0) }
        return "CAST(\(isText ? try sql(of: value, as: .text) : "apish_figure(\(try raw(value)))") AS \(type))"
    }

    private func sql(of call: Expression.Call) throws -> String {
        let kind = FunctionKind(of: call)
        if kind == .total, let first = call.arguments.first { try scope.checkIsNoColumnsName(first) }
        var arguments = try call.arguments.enumerated().map { position, argument in
            kind.isTime(argumentAt: position, of: call)
                ? "apish_time(\(try raw(argument)))"
                : try sql(of: argument, as: kind.role(ofArgumentAt: position, of: call))
        }
        if call.name == "nullif", arguments.count == 2 {
            return try choice(call.arguments[0], [(call.arguments[1], .literal("null"))], otherwise: call.arguments[0])
        }
        if call.isDistinct, let first = call.arguments.first {
            arguments[0] = "DISTINCT " + arguments[0] + (mayBeSpelt(first) ? " COLLATE " + Spelt.keyCollation : "")
        }
        let ordering = try sql(of: call.ordering)
        let whole =
            "\(call.name.asSQLName)(\(arguments.joined(separator: ", "))\(ordering.isEmpty ? "" : " " + ordering)) \(try sql(of: call.ending))"
        return kind == .inexactMath ? "apish_rounded(\(whole))" : whole
    }
}

extension Expression {
    /// A row, or a value with a collation that the user chose.
    fileprivate var comparesInSQLitesWay: Bool {
        switch self {
        case .row: true
        case .postfix(_, let ending): ending.hasPrefix("COLLATE")
        default: false
        }
    }

    fileprivate var isWordLiteral: Bool {
        if case .literal(let text) = self { text.first?.isLetter == true } else { false }
    }
}
