import Failures
import Text

/// The results do not have what a line asks of them.
package enum RowProblem: Problem {
    case noResults
    case noEarlierResults
    case noResponseYet
    case noSuchRow(Int, count: Int, hasMore: Bool)
    case whichRow(count: Int)
    case notTheOnlyRow(path: String, count: Int)
    case unknownPath(String)
    case pathThroughArray(String)
    case textHasNoFields(variable: String)
    case resultsNeedField(variable: String, example: String)
    case cannotContinue(after: String)
    /// What the row lacks: `picture`, `place`.
    case rowLacks(String, row: Int)
    case crossedLists(String, String)
    case noNumberColumn
    case notNumbers(path: String)
    case emptyKey(path: String, row: Int)
    /// How many rows of a merge are overruled by a later one.
    case sharedKeys(Int)
    case emptiedColumns([String])
    case keyNotInFile(String)
    case rowsToTextFile
    case assertionFailed(seen: String, wanted: String)

    package var status: ExitStatus { if case .assertionFailed = self { .failure } else { .mistake } }

    package var wording: Wording {
        switch self {
        case .noResults: Wording("there are no results yet", advice: "Make a request first, or `load` a file.")
        case .noEarlierResults: "there are no earlier results to go back to"
        case .noResponseYet: "-o raw prints the last response, and there has been none"
        case .noSuchRow(let number, let count, let hasMore):
            Wording(
                "there is no row \(number == .max ? "so far down" : "\(number)"); \(Self.extent(count))",
                advice: hasMore && number > 0 ? "`next` fetches more." : nil)
        case .whichRow(let count): "say which row, from 1 to \(count)"
        case .notTheOnlyRow(let path, let count):
            Wording(
                "$. means the only row, and there are \(count)", advice: "Name a row, as in $1.\(path), or use `each`.")
        case .unknownPath(let path) where path.contains(","):
            Wording("no row has `\(path)`", advice: "Put spaces between paths.")
        case .unknownPath(let path) where path.hasSuffix(")"):
            Wording("no row has `\(path)`", unlessSuggested: "To work a value out, put `add NAME = \(path)` first.")
        case .unknownPath(let path): Wording("no row has `\(path)`", unlessSuggested: "`fields` lists the paths.")
        case .pathThroughArray(let path):
            Wording("`\(path)` leads through an array", advice: "Flatten that array first.")
        case .textHasNoFields(let name): "$\(name) is text, and has no fields"
        case .resultsNeedField(let name, let example):
            "$\(name) holds results; name a row and a field, as in $\(name).1.\(example)"
        case .cannotContinue(let verb):
            Wording(
                "`next` cannot add to results that `\(verb)` has changed",
                advice: "Fetch with --all first, or go `back` to the page.")
        case .rowLacks(let what, let row): "row \(row) has no \(what)"
        case .crossedLists(let values, let keys):
            Wording(
                "`\(values)` and `\(keys)` are separate arrays, so nothing says which value belongs to which group",
                advice:
                    "`flatten \(keys)` first counts every value in every group. Paths through one array, such as items.sku and items.price, stay in step."
            )
        case .noNumberColumn:
            Wording(
                "no column holds numbers",
                advice: "Name the paths, as in `chart LABEL VALUE`, or `count by` a path first.")
        case .notNumbers(let path): "`\(path)` does not hold numbers"
        case .emptyKey(let path, let row): "row \(row) has no `\(path)`, so it cannot be told from the others"
        case .sharedKeys(let count):
            "\(count.counted("row")) \(count == 1 ? "is" : "are") matched by a later one, which alone is saved"
        case .emptiedColumns(let names):
            "rows are replaced whole, and so lose their \(names.prefix(5).map { "`\($0)`" }.joined(separator: ", "))"
        case .keyNotInFile(let path):
            Wording(
                "none of its rows has `\(path)`", advice: "It was written to match by another path, or for other rows.")
        case .rowsToTextFile:
            Wording(
                "a .txt file takes text, and these are rows",
                advice: "Put `to table |` before it, or name a .csv or .json file.")
        case .assertionFailed(let seen, let wanted): "assertion failed: \(seen), wanted \(wanted)"
        }
    }

    private static func extent(_ count: Int) -> String {
        count == 0 ? "there are no rows" : count == 1 ? "the only row is 1" : "the rows are 1 to \(count)"
    }
}
