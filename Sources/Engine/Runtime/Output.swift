import Checker
import Failures
import Rows
import Text

/// What a stage gives. The runner hands it to the next stage, or, after the last, to the front end.
package enum Output {
    /// New results.
    case rows(RowStream)
    /// The same rows, after an effect. They are not printed.
    case passedOn(RowStream)
    /// The current results, to be printed if no stage follows.
    case sameRows
    /// One more page of the current results, of which only this is printed; `nil` if there was none.
    case morePages(Batch?)
    /// Printed if no stage follows, which leaves the results alone. Otherwise it becomes the results.
    case answer(Batch, shownAs: Presentation)
    /// It leaves the results alone.
    case text(TextOutput)
    /// New results that are empty, after which the rest of the line does not run.
    case endOfLine(Batch)
    /// A script that the runner runs in this session.
    case script(named: Operand, keepsSettings: Bool)
    case nothing

    package static func rows(_ results: Batch) -> Output { .rows(RowStream(results)) }

    /// The output, whose rows give their mistakes this place when a later stage reads them.
    func placingMistakes(at span: Span?) -> Output {
        switch self {
        case .rows(let stream): .rows(stream.placingMistakes(at: span))
        case .passedOn(let stream): .passedOn(stream.placingMistakes(at: span))
        default: self
        }
    }
}

/// Ends a stage or a line early, for a reason that is no new failure.
package enum Stop: Error {
    /// In a dry run, a stage needs results that were never fetched, or would have an effect.
    case skipped
    /// `exit`.
    case exit(ExitStatus)
    /// The reader of the output has gone.
    case outputClosed
    /// Lines run by another line, such as a sourced script or a defined command, failed and have said why.
    case reported(ExitStatus, Failure?)
}
