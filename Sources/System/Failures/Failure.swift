import Essentials
import ModuleKit
import Platform
import Text

/// What went wrong, as facts: a problem, the word that it is about, and what was going on around it.
///
/// ```swift
/// throw Failure(RowProblem.unknownPath("nmae"), at: word.span, suggestion: "name")
/// ```
///
/// Each target has the problems that it throws, with their words.
package struct Failure: Error {
    package let problem: any Problem
    package var span: Span?
    /// The nearest valid name.
    package var suggestion: String?
    /// From the inside out.
    package private(set) var contexts: [FailureContext] = []

    package init(_ problem: any Problem, at span: Span? = nil, suggestion: String? = nil) {
        self.problem = problem
        self.span = span
        self.suggestion = suggestion
    }

    /// Takes in an error from any layer. A mistake that has no place of its own gets `span`.
    package init(wrapping error: any Error, at span: Span? = nil) {
        switch error {
        case let failure as Failure: self = failure
        case let error as any FailureConvertible: self = error.failure
        case is CancellationError: self.init(SystemProblem.interrupted)
        default: self.init(SystemProblem.unexpected("\(error)"))
        }
        if status == .mistake, self.span == nil { self.span = span }
    }

    package var status: ExitStatus { problem.status }

    package func within(_ context: FailureContext) -> Failure {
        var failure = self
        failure.contexts.append(context)
        return failure
    }
}

/// One kind of thing that can go wrong, with the facts of this case. It is thrown in a ``Failure``, or given as a warning.
package protocol Problem: Sendable {
    var status: ExitStatus { get }
    var wording: Wording { get }
}

extension Problem {
    package var status: ExitStatus { .mistake }
}

/// An error of a lower layer that knows which problem it stands for.
package protocol FailureConvertible: Error {
    var failure: Failure { get }
}

/// What a failure picks up on its way out.
package enum FailureContext: Equatable, Sendable {
    /// The row of `each`, from 1.
    case row(Int)
    /// The parameter, option or verb whose value it is about.
    case value(of: String)
    case file(String, line: Int? = nil)
    /// Pages had come before the one that failed.
    case afterRows(Int, canGoOn: Bool)
}

extension InvalidArgument: FailureConvertible {
    package var failure: Failure { Failure(SystemProblem.invalid(description), suggestion: suggestion) }
}

extension MemoryBudget.Exceeded: FailureConvertible {
    package var failure: Failure { Failure(SystemProblem.outOfMemory(megabytes: megabytes)) }
}

extension FileError: FailureConvertible {
    package var failure: Failure { Failure(code == EINTR ? SystemProblem.interrupted : .file(self)) }
}
