import Failures
import ModuleKit
import Text

/// Trouble with a query, an expression or a database file.
package enum SQLProblem: Problem, Equatable {
    /// In SQLite's words.
    case rejected(String)
    /// `near` is `nil` at the end of the text, whose last word is `after`.
    case syntax(near: String?, after: String?)
    case unknownColumn(String)
    case unknownTable(String)
    case notAQuery
    case ownPlaceholder
    case notOneValuePerRow
    case tooDeep
    case sortTooLarge
    case tooManyColumns(limit: Int)
    case unquotedDate(String)
    case numberNamesColumn(String)
    case notDegrees(String)
    case notBase64(String)
    case badPercentile
    case file(path: String, reason: String, isUserError: Bool)
    case noSuchTable(String, path: String, among: [String])

    package var status: ExitStatus { if case .file(_, _, isUserError: false) = self { .failure } else { .mistake } }

    package var wording: Wording {
        switch self {
        case .rejected(let words): Wording(words)
        case .syntax(let word?, _): "syntax error at `\(word.excerpt())`"
        case .syntax(nil, let last): "syntax error: the SQL ends at `\(last?.excerpt() ?? "")`"
        case .unknownColumn(let name):
            Wording(
                "no row has `\(name)`", unlessSuggested: "`fields` lists the paths. In SQL, text goes in single quotes."
            )
        case .unknownTable(let name):
            Wording("there is no table `\(name)`", unlessSuggested: "The results are `rows`, and `keep` names others.")
        case .notAQuery: "this must be one SELECT; a query cannot change anything or touch a file"
        case .ownPlaceholder: "a value from outside is written $NAME here"
        case .notOneValuePerRow:
            Wording(
                "this expression does not give one value for each row",
                advice: "A total beside each row is written `sum(x) over ()`.")
        case .tooDeep:
            "an expression has at most \(SQLParser.depthLimit) operators in a row, or brackets within each other"
        case .sortTooLarge:
            Wording("SQL can sort at most 1 GB at once", advice: "Name fewer columns, or order the rows with `sort`.")
        case .tooManyColumns(let limit):
            Wording(
                "a table of SQL has fewer than \(limit.grouped) columns", advice: "Name the columns in the place of *.")
        case .unquotedDate(let text):
            Wording(
                "\(text) would be a subtraction",
                advice: "A date goes in single quotes. For a subtraction, put spaces around the minus.")
        case .numberNamesColumn(let text):
            Wording(
                "\(text) is a number, and also the name of a column",
                advice: "The column is \"\(text)\", in double quotes, and the number \(text).0.")
        case .notDegrees(let text): "distance takes lat, lon, lat, lon in degrees, and `\(text)` is none"
        case .notBase64(let text): "`\(text.excerpt())` is not text in Base64"
        case .badPercentile: "percentile takes a number from 0 to 100, as in percentile(x, 95)"
        case .file(let path, let reason, _): "\(path): \(reason)"
        case .noSuchTable(let name, let path, let tables):
            Wording(
                "\(path) has no table `\(name)`",
                advice: tables.joinedIfAny(", ").map { "It has: \($0). Name one with table=NAME." })
        }
    }
}
