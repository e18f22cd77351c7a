import Failures
import ModuleKit
import Text
import Values

/// Turns a query's tree into SQLite's SQL, in which every value means what it means to the verbs.
///
/// A column of plain numbers or words is shown to SQLite as it is. A cell of any other, such as `$9.50`, `NA` or a date,
/// travels as a ``Spelt`` value, and is turned into a number or text only where it is used. Arithmetic and comparisons
/// become functions that refuse what SQLite would take for 0.
struct Translator {
    let scope: QueryScope

    func sql(of query: Select, resultsAs wanted: Role = .passing) throws -> String {
        let isCompound = query.cores.count > 1
        let comparesResults =
            isCompound && (!query.order.isEmpty || query.cores.dropFirst().contains { $0.joint != "union all" })
        let role = comparesResults && wanted == .passing ? .settled : wanted
        let cores = try query.cores.map { try sql(of: $0, resultsAs: role) }
        let terms = try query.order.map { term in
            // After a `union`, a term can only name a result.
            let value =
                isCompound
                ? try raw(term.expression) + (scope.hasSpeltValues ? " COLLATE " + Spelt.valueCollation : "")
                : try sql(
                    of: resolved(term.expression, in: query.cores[0], byAlias: true),
                    as: .order(isDescending: term.isDescending))
            return value + " " + term.ending
        }
        let order = terms.joinedIfAny(", ").map { "ORDER BY " + $0 }
        return ([try sql(of: query.with)] + cores + [order ?? "", try sql(of: query.limit)]).joined(separator: " ")
    }

    func sql(of fragment: Fragment) throws -> String {
        try fragment.map { piece in
            switch piece {
            case .text(let text): text
            case .expression(let expression, let role): try sql(of: expression, as: role)
            case .select(let query): try sql(of: query)
            }
        }.joined(separator: " ")
    }

    private func sql(of core: Select.Core, resultsAs role: Role) throws -> String {
        let results = try core.results.map { try sql(of: $0, as: role, isDistinct: core.isDistinct) }
        let start = results.joinedIfAny(", ").map { (core.isDistinct ? "SELECT DISTINCT " : "SELECT ") + $0 }
        let groups = try core.groups.map { try sql(of: resolved($0, in: core, byAlias: false), as: .group) }
        let grouping = groups.joinedIfAny(", ").map { "GROUP BY " + $0 }
        return [core.joint, start ?? "", try sql(of: core.source), grouping ?? "", try sql(of: core.ending)].joined(
            separator: " ")
    }

    private func sql(of result: Select.Result, as role: Role, isDistinct: Bool) throws -> String {
        switch result {
        case .star(let text):
            return text
        case .value(let expression, let alias, let spelling):
            let collation = isDistinct && mayBeSpelt(expression) ? " COLLATE " + Spelt.keyCollation : ""
            let name = alias ?? expression.mention.map(scope.name) ?? spelling
            return try sql(of: expression, as: role) + collation + " AS " + name.asSQLName
        }
    }

    /// The result that a number or an alias stands for, if that has to be read before it is ordered or grouped.
    private func resolved(_ term: Expression, in core: Select.Core, byAlias: Bool) -> Expression {
        // After a `*`, the positions are not known.
        for (position, result) in core.results.enumerated() {
            guard case .value(let expression, _, _) = result else { break }
            if case .literal(String(position + 1)) = term, mayBeSpelt(expression) { return expression }
        }
        return byAlias ? aliased(term, in: core) : term
    }

    private func aliased(_ term: Expression, in core: Select.Core) -> Expression {
        for case .value(let expression, let alias?, _) in core.results where isAlias(alias, for: term) {
            return mayBeSpelt(expression) ? expression : .literal(alias.asSQLName)
        }
        return term
    }

    private func isAlias(_ alias: String?, for term: Expression) -> Bool {
        term.mention.map { $0.qualifier == nil && alias?.equalsIgnoringCase($0.path) == true } == true
    }

    func sql(of expression: Expression, as role: Role) throws -> String {
        let value = try raw(expression)
        if role == .number { return expression.isPlainNumber ? value : "apish_number(\(value))" }
        guard mayBeSpelt(expression) else { return value }
        switch role {
        case .passing, .number: return value
        case .present: return "apish_present(\(value))"
        case .plain: return "apish_plain(\(value))"
        case .text: return "apish_text(\(value))"
        case .match: return "apish_match(\(value))"
        case .group: return "apish_match(\(value)), apish_variant(\(value))"
        case .extreme: return "apish_extreme(\(value)) COLLATE \(Spelt.valueCollation)"
        case .settled: return "apish_settled(\(value)) COLLATE \(Spelt.valueCollation)"
        case .order(let isDescending):
            return "apish_rank(\(value), \(isDescending ? 1 : 0))"
                + (scope.hasLongNumbers ? " COLLATE \(Spelt.valueCollation)" : "")
        }
    }

    func mayBeSpelt(_ expression: Expression) -> Bool { scope.mayBeSpelt(expression) }
}

extension Expression {
    /// A whole number that SQLite would round.
    var isLongLiteral: Bool {
        guard case .literal(let text) = self else { return false }
        return text.utf8.allSatisfy(\.isDigit) && Int(text) == nil
    }

    fileprivate var isPlainNumber: Bool {
        switch self {
        case .literal: !isLongLiteral
        case .binary(_, let mark, _): Arithmetic(rawValue: mark) != nil
        default: false
        }
    }
}
