import Checker
import Failures
import ModuleKit
import Rows

/// A word of the language that is no module: its signature, and the function that it stands for.
///
/// ```swift
/// static let skip: Verb = .init(
///     name: "skip", summary: "Drop the first rows", parameters: [.operand("n", .integer(min: 0), "How many")],
///     traits: .reshapes, examples: ["nyt top | skip 1"],
///     action: .transform { stage in .rows(try stage.input.take().map { … }) })
/// ```
package struct Verb: Sendable {
    /// The cases differ in what the function is handed beside its stage, and so in what it is able to do.
    package enum Action: Sendable {
        /// Nothing: it has only its rows and its arguments.
        case transform(@Sendable (Invocation) async throws -> Output)
        /// The variables and the earlier results, to change them.
        case remember(@Sendable (Invocation, Memory) async throws -> Output)
        /// The modules and verbs, to read about them.
        case describe(@Sendable (Invocation, Vocabulary) async throws -> Output)
        /// Files, programs and the network, as far as the gate allows.
        case reachOut(@Sendable (Invocation, Gate) async throws -> Output)
        /// The session's settings, keys and plugins, and the gate.
        case configure(@Sendable (Invocation, Session, Gate) async throws -> Output)
        /// It is sent as a module's command is.
        case request(Command)
    }

    package let signature: Signature
    package let action: Action

    /// ``Signature`` explains the arguments.
    package init(
        name: String, summary: String, notes: String? = nil, usage: String? = nil, parameters: [Parameter] = [],
        options: [String] = [], traits: Signature.Traits = [], examples: [String],
        check: @escaping Signature.Check = { _, _ in }, action: Action
    ) {
        var signature = Signature(name: name, summary: summary)
        signature.notes = notes
        signature.usage = usage
        signature.parameters = parameters
        signature.options = options
        signature.traits = traits
        signature.examples = examples
        signature.check = check
        if case .request(let command) = action { signature.command = command }
        self.signature = signature
        self.action = action
    }
}

/// What a stage gives. The runner hands it to the next stage, or, after the last, to the front end.
package enum Output {
    /// New results.
    case rows(RowStream)
    /// The same rows, after an effect. They are not printed.
    case passedOn(RowStream)
    /// The current results, to be printed if no stage follows.
    case sameRows
    /// One more page of the current results, of which only this is printed; `nil` if there was none.
    case morePages(Results?)
    /// Printed if no stage follows, which leaves the results alone. Otherwise it becomes the results.
    case answer(Results, shownAs: Presentation)
    /// It leaves the results alone.
    case text(TextOutput)
    /// New results that are empty, after which the rest of the line does not run.
    case endOfLine(Results)
    case nothing

    package static func rows(_ results: Results) -> Output { .rows(RowStream(results)) }
}

/// Ends a stage or a line early, for a reason that is no new failure.
package enum Stop: Error {
    /// In a dry run, a stage needs results that were never fetched, or would have an effect.
    case skipped
    /// `exit`.
    case exit(ExitStatus)
    /// The reader of the output has gone.
    case outputClosed
    /// A sourced script failed, and has said why.
    case reported(ExitStatus)
}
