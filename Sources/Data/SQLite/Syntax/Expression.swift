/// An expression of SQL, as far as apish has to understand it. What it need not is kept as text.
indirect enum Expression: Sendable {
    /// A number, or a word such as `null`.
    case literal(String)
    /// With its quotes.
    case string(String)
    /// The value of a `$name`, counted from 0.
    case placeholder(Int)
    case name(Mention)
    case call(Call)
    case cast(Expression, type: String)
    case choice(subject: Expression?, branches: [(when: Expression, then: Expression)], otherwise: Expression?)
    case prefix(String, Expression)
    case binary(Expression, String, Expression)
    /// `isnull`, or `collate` with its name.
    case postfix(Expression, String)
    case between(Expression, Expression, Expression)
    case like(Expression, String, pattern: Expression, escape: Expression?)
    case among(Expression, [Expression])
    case amongRows(Expression, Select)
    case subquery(Select)
    /// `(a, b)`.
    case row([Expression])

    struct Call: Sendable {
        /// In lower case.
        let name: String
        var isDistinct: Bool = false
        var arguments: [Expression] = []
        /// An `order by` inside its brackets, and any `filter` and `over` after them.
        var ordering: Fragment = []
        var ending: Fragment = []
    }

    var mention: Mention? { if case .name(let mention) = self { mention } else { nil } }
    var isString: Bool { if case .string = self { true } else { false } }
}

/// A name that may be a column.
struct Mention: Sendable {
    /// A table's name or alias.
    let qualifier: String?
    let path: String
    /// In the query's Unicode scalars.
    let range: Range<Int>
}

/// What an expression is wanted for, which decides what SQLite is shown of a value that has a spelling of its own.
enum Role: Equatable, Sendable {
    /// It goes into the result, or to a function of apish's own, as it is.
    case passing
    /// As `passing`, but null if it is empty, for `count` and `coalesce`.
    case present
    /// As SQLite would hold it.
    case plain
    case text
    case number
    /// For `min` and `max`.
    case extreme
    /// For a `union` that drops or orders rows.
    case settled
    case order(isDescending: Bool)
    case group
    /// For `in (select …)`.
    case match
}

/// A stretch of SQL with expressions in it.
typealias Fragment = [Piece]

enum Piece: Sendable {
    case text(String)
    case expression(Expression, Role)
    case select(Select)
}

struct Select: Sendable {
    /// One side of a `union`, or all of a simple query.
    struct Core: Sendable {
        /// `union all` and its like, for all but the first.
        var joint: String = ""
        var isDistinct: Bool = false
        var results: [Result] = []
        /// `from` and `where`; or all of a `values`.
        var source: Fragment = []
        var groups: [Expression] = []
        /// `having` and `window`.
        var ending: Fragment = []
    }

    enum Result: Sendable {
        /// `*` or `t.*`.
        case star(String)
        /// `spelling` is the expression as typed, which names a column that has no alias.
        case value(Expression, alias: String?, spelling: String)
    }

    struct OrderTerm: Sendable {
        let expression: Expression
        let isDescending: Bool
        /// `desc nulls first` and its like.
        let ending: String
    }

    var with: Fragment = []
    var cores: [Core] = []
    var order: [OrderTerm] = []
    var limit: Fragment = []
}
