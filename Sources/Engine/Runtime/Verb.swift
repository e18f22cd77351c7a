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
    /// The verbs of one theme.
    package typealias Group = (title: String, verbs: [Verb])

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
        let command: Command? = if case .request(let command) = action { command } else { nil }
        signature = Signature(
            name: name, summary: summary, notes: notes, usage: usage, parameters: parameters, options: options,
            traits: traits, examples: examples, check: check, command: command)
        self.action = action
    }
}
