import Failures
import Rows
import Text

/// What goes wrong, or may not be what was meant, while a line runs.
package enum RunProblem: Problem, Equatable {
    case untilNeedsRead
    case notInEnvironment(String)
    case neverPassed(after: Double, last: String)
    case callsItself(String)
    case nameIsTaken(String)
    case pathOfEarlierResults(String)
    case habitOfAnotherTool
    case leavesFolder(String)
    case curlWouldObey(String)
    /// A total, or writes, over a list of which the API has more. `name` is that of kept results.
    case needsWholeList(Provenance.Shortfall, name: String?, isForWrites: Bool)
    case sameDownload(String)

    // The rest are warnings.
    case coversOnlyWhatWasFetched(Provenance.Shortfall, name: String?)
    case hasMorePages(Provenance.Shortfall, canGoOn: Bool)
    case answersHaveMorePages(rows: Int, wouldAllHelp: Bool)
    case dryRunStays
    case rowsAreNotSent(verb: String)
    case countIsOne
    case formatMissesProgram(String)
    case rawIsOfOtherRows
    case rawIsUnreadable(reason: String)
    case answersReplaceField(String)
    case profileLacksModule(profile: String, module: String)
    case linesDidNotRun(from: Int)
    case notRecorded
    case ranOutOfRecording
    case replayedByTurn(key: String)
    case hidKey
    case lateKeys
    /// In a module's own words.
    case fromModule(String)
    case moreWarnings(Int)

    package var status: ExitStatus { if case .neverPassed = self { .noAnswer } else { .mistake } }

    package var wording: Wording {
        switch self {
        case .notInEnvironment(let name): "the environment has no \(name)"
        case .untilNeedsRead:
            "--until repeats a read by a test that has no $ outside single quotes, and this is a write or has one"
        case .neverPassed(let seconds, let last):
            Wording(
                "the answer did not pass within \(seconds.spokenDuration); last, \(last)",
                advice: "--max-wait SECONDS waits longer.")
        case .callsItself(let name): "`\(name)` cannot call itself"
        case .nameIsTaken(let name): "`\(name)` is the name of a module or a verb"
        case .pathOfEarlierResults(let path):
            Wording("no row has `\(path)`, but the results before these had", advice: "`back` returns to them.")
        case .habitOfAnotherTool:
            Wording(
                "this is how another tool spells it, and here it would mean something else",
                advice: "If it is meant as it stands, put the value in quotes.")
        case .curlWouldObey(let text):
            Wording(
                "curl would take `\(text.excerpt())` for an option or a file's name",
                advice: "--data-raw and --form-string send text as it is, and so does `post URL name=$.field`.")
        case .leavesFolder(let path): "a row's field would lead out of the folder, to `\(path)`"
        case .needsWholeList(let shortfall, let name, let isForWrites):
            Wording(
                "\(isForWrites ? "the writes" : "this") would cover only \(shortfall.extent)\(name.map { " of `\($0)`" } ?? ""), and the API has more",
                advice: "--all on the request fetches every page. If a part is meant, say so with --partial or --limit."
            )
        case .sameDownload(let path):
            Wording(
                "two rows would be downloaded to \(path)",
                advice: "Put a field that tells them apart into the name, as in $.id-$.name.")
        case .coversOnlyWhatWasFetched(let shortfall, let name):
            "\(name.map { "`\($0)` has" } ?? "this covers") only what was fetched, \(shortfall.extent); \(shortfall.isOutOfReach ? "the API gives no more" : "--all on the request fetches more")"
        case .hasMorePages(let shortfall, _) where shortfall.isOutOfReach:
            "this is \(shortfall.extent)\(shortfall.total == nil ? ", and the API has more" : " that the API counts")"
        case .hasMorePages(let shortfall, let canGoOn):
            "this is \(shortfall.extent); \(canGoOn ? "`next` or " : "")--all fetches more"
        case .answersHaveMorePages(let rows, wouldAllHelp: true):
            "the API has more pages for \(rows.counted("row")); add --all to the request"
        case .answersHaveMorePages(let rows, _): "for \(rows.counted("row")), the API counts more than it gave"
        case .dryRunStays: "apish was started as a dry run, and stays one"
        case .rowsAreNotSent(let verb):
            "`\(verb)` does not send what comes before the `|`; `save` it and give --body FILE, or use `each \(verb)`"
        case .countIsOne: "after `count` there is one row, so $count is 1; the number is $.count"
        case .formatMissesProgram(let format):
            "-o does not reach a program, which gets JSON; put `to \(format) |` before it"
        case .rawIsOfOtherRows: "-o raw prints the last response, which these rows did not come from"
        case .rawIsUnreadable(let reason): "this body cannot be read as rows: \(reason)"
        case .answersReplaceField(let name): "the answers replace each row's own `\(name)`; --as can give another name"
        case .profileLacksModule(let profile, let module):
            "the profile \(profile) does not name \(module), so this write goes to its usual address"
        case .linesDidNotRun(let number):
            "the reader of the output has gone, so the lines from \(number) on did not run"
        case .notRecorded: "an answer that broke off or passed --max-body is not in the recording"
        case .ranOutOfRecording: "the recording has only the start of this stream"
        case .replayedByTurn(let key):
            "a recording has no values of `\(key)`, so its answers come in turn, whichever was asked for"
        case .hidKey: "the answer held what was sent as a key; a $NAME stands in its place"
        case .lateKeys: "later rows had fields that the header lacks; `fields` or -o jsonl shows them"
        case .fromModule(let words): Wording(words)
        case .moreWarnings(let count): "and \(count.counted("more warning"))"
        }
    }
}
