import Endpoints
import Essentials
import JSON
import Language
import Manifests
import ModuleKit
import Networking
import Platform
import Rendering
import Text

/// What went wrong, as facts. ``Reporter`` turns them into words.
package struct Failure: Error {
    package var status: ExitStatus
    var message: String
    /// The word to point at.
    var span: Span?
    /// The nearest valid name.
    var suggestion: String?
    /// What to do about it, in whole sentences.
    var advice: String?

    init(
        _ status: ExitStatus = .mistake, _ message: String, at span: Span? = nil, suggestion: String? = nil,
        advice: String? = nil
    ) {
        self.status = status
        self.message = message
        self.span = span
        self.suggestion = suggestion
        self.advice = advice
    }

    package static func mistake(
        _ message: String, at span: Span? = nil, suggestion: String? = nil, advice: String? = nil
    ) -> Failure {
        Failure(.mistake, message, at: span, suggestion: suggestion, advice: advice)
    }

    /// The suggestion and the advice, as sentences.
    var help: String? { [suggestion.map { "Did you mean `\($0)`?" }, advice].joinedIfAny("\n") }

    /// For a failure that comes before there is a session to report it.
    package var plainReport: String { (["apish: " + message, help].joinedIfAny("\n") ?? "").terminalSafe + "\n" }

    /// Gives an error from a lower layer its exit status.
    package init(_ error: any Error, at span: Span? = nil) {
        switch error {
        case let failure as Failure: self = failure
        case is CancellationError: self.init(.interrupted, "interrupted")
        case let error as SyntaxError: self.init(.mistake, error.message, at: error.span)
        case let error as InvalidArgument: self.init(.mistake, error.description, suggestion: error.suggestion)
        case let error as PluginError:
            self.init(.mistake, "\(error.place): \(error.message)", suggestion: error.suggestion)
        case let error as TransportError: self.init(.noAnswer, error.description)
        case let error as FileError where error.code == EINTR: self.init(CancellationError())
        case let error as FileError:
            let isUsers = [ENOENT, ENOTDIR, EISDIR, EILSEQ].contains(error.code)
            self.init(error.code == E2BIG ? .noAnswer : isUsers ? .mistake : .failure, error.description)
        default: self.init(.failure, "\(error)")
        }
        if status == .mistake, self.span == nil { self.span = span }
    }
}

/// Ends a line early for a reason that is no new failure.
enum Stop: Error {
    /// In a dry run, a stage needs results that were never fetched.
    case unsent
    /// `exit`, or the reader of the output has gone.
    case exit(ExitStatus)
    /// A sourced script failed, and has said why.
    case reported(ExitStatus)
}
