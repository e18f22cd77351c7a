import ModuleKit

/// Trouble with a query, an expression or a database file.
package enum SQLProblem: Problem {
    /// In SQLite's words.
    case rejected(String)
    case unknownColumn(String)
    case unknownTable(String)
    case notAQuery
    case ownPlaceholder
    case notOneValuePerRow
    case resultTooLarge(megabytes: Int)
    case file(path: String, reason: String, isUserError: Bool)
    case noSuchTable(String, path: String, among: [String])

    package var status: ExitStatus {
        switch self {
        case .resultTooLarge: .noAnswer
        case .file(_, _, let isUserError): isUserError ? .mistake : .failure
        default: .mistake
        }
    }

    package var wording: Wording {
        switch self {
        case .rejected(let words): Wording(words)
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
        case .resultTooLarge(let megabytes):
            "the query's result is larger than the limit of \(megabytes) MB (see --max-body)"
        case .file(let path, let reason, _): "\(path): \(reason)"
        case .noSuchTable(let name, let path, let tables):
            Wording(
                "\(path) has no table `\(name)`",
                advice: tables.joinedIfAny(", ").map { "It has: \($0). Name one with table=NAME." })
        }
    }
}
