import Failures
import ModuleKit
import Text

/// What a verb cannot do, or does though it may not be what was meant.
package enum VerbProblem: Problem, Equatable {
    case parameterHasNoValue(String)
    case keyIsNotUnique
    case sinceNeedsChanged
    case tableOfOtherRequest
    case notAChart
    case noColumnLeft
    case needsTerminal(String)
    case tooLargeToCopy(limit: Int)
    case tooManyLines(limit: Int)
    case noRowPasses(of: Int, values: [String])
    case badRange(from: String, to: String)
    case rangeTooLong(limit: Int)
    case parameterNeedsOtherFile(String, ending: String)
    case textAfterOtherEncoding(path: String)

    // The rest are warnings.
    case sameRequestForEveryRow
    case keptRowsReplaceField(String)
    case keyMissesNarrowly(String, kept: String)
    case groupsSpeltAlike(String, String)

    case variableInQuotes(String)
    case redirectionIsAWord(file: String)
    case letReplacesVariable(String)
    case variableWins(String, over: String)
    case loginWins
    case notRevoked(reason: String)
    case otherSignInAnswer
    case brokenManifest(String)
    case importLeavesOut
    case importLacksServer(address: String, variable: String)

    package var wording: Wording {
        switch self {
        case .parameterHasNoValue(let name):
            Wording(
                "the parameter `\(name)` has no value",
                advice: "Give it with `let \(name) = …` before, or give it a default.")
        case .keyIsNotUnique:
            Wording(
                "an earlier row has the same values there",
                advice: "Name more paths, as in `on a,b`, or use `unique` first.")
        case .sinceNeedsChanged: "$since needs --changed PATH, which says where a row has the time of its last change"
        case .tableOfOtherRequest:
            Wording(
                "this table is kept in step with another request, key or profile",
                advice: "Name another with --table NAME.")
        case .notAChart: Wording("an .svg file takes a chart", advice: "Put `chart` before `save`.")
        case .noColumnLeft: "that would leave no column"
        case .needsTerminal(let verb):
            Wording("`\(verb)` needs a terminal", advice: "`save FILE` and `| !COMMAND` work anywhere.")
        case .tooLargeToCopy(let limit):
            Wording("a terminal's clipboard takes \(limit >> 10) KB at most", advice: "`save FILE.tsv` takes any size.")
        case .tooManyLines(let limit):
            Wording("a chart has \(limit) lines at most", advice: "`where` can pick some of them.")
        case .noRowPasses(let count, let values):
            Wording("none of the \(count.counted("row")) passes", advice: values.joinedIfAny(" "))
        case .badRange(let first, let last): "`\(first)` and `\(last)` are not two whole numbers or two days"
        case .rangeTooLong(let limit): "a range has at most \(limit.grouped) rows"
        case .parameterNeedsOtherFile(let name, let ending): "\(name)= goes with a .\(ending) file"
        case .textAfterOtherEncoding(let path):
            Wording("\(path) is not in UTF-8, so text cannot be added to it", advice: "Save it again as UTF-8.")
        case .sameRequestForEveryRow: "the request is the same for every row; $.PATH stands for a field of the row"
        case .keptRowsReplaceField(let name):
            "the kept rows replace each row's own `\(name)`; keep them under another name"
        case .keyMissesNarrowly(let key, let kept):
            "`\(key.excerpt(60))` does not match the kept `\(kept.excerpt(60))`; spaces, letter case and leading zeros count"
        case .groupsSpeltAlike(let first, let second):
            "`\(first.excerpt(60))` and `\(second.excerpt(60))` are two groups; `add NAME = lower(trim(NAME))` makes them one"

        case .variableInQuotes(let name):
            "in quotes, $\(name) is plain text; leave them out, or write '%' || $\(name) || '%'"
        case .redirectionIsAWord(let file): "`>` is only a word here; `| save \(file)` writes a file"
        case .letReplacesVariable(let name): "`let \(name)` replaces the value from --var; remove that line to use it"
        case .variableWins(let name, let loser): "\(name) is set, and wins over the \(loser)"
        case .loginWins: "a login wins over the stored key"
        case .notRevoked(let reason): "the tokens are gone from here, but were not revoked: \(reason)"
        case .otherSignInAnswer: "that address is not the answer to this sign-in; paste the whole of the newest one"
        case .brokenManifest(let message): Wording(message)
        case .importLeavesOut: "the manifest leaves out:"
        case .importLacksServer(let address, let variable):
            "the description names no whole address, so the address is \(address); give base=URL, or set \(variable)"
        }
    }
}
