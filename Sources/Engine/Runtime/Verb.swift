import Checker
import ModuleKit

/// A word of the language that is no module: its signature, and the function that plans its step.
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

    /// Reads the words once, before the script runs, and gives what is run later. It sees only the literal values.
    package typealias Plan = @Sendable (Operands, inout Planner) throws -> Action

    /// The cases differ in what the function is handed beside its stage, and so in what it is able to do.
    package enum Action: Sendable {
        /// Nothing: it has only its rows and its arguments.
        case transform(@Sendable (Invocation) async throws -> Output)
        /// The variables and the earlier results, to change them.
        case remember(@Sendable (Invocation, Memory) async throws -> Output)
        /// The modules and verbs, to read about them.
        case describe(@Sendable (Invocation, Vocabulary) async throws -> Output)
        /// Files and programs, as far as they are allowed.
        case reachOut(@Sendable (Invocation, Effects) async throws -> Output)
        /// The modules' requests.
        case fetch(@Sendable (Invocation, Requester) async throws -> Output)
        /// The session's settings, keys and plugins, and files and programs.
        case configure(@Sendable (Invocation, Session, Effects) async throws -> Output)
        /// Requests, and files to keep their rows in.
        case keepInStep(@Sendable (Invocation, Requester, Effects) async throws -> Output)
        /// The lines of a command of the user's own.
        case call(Procedure)
        /// The call is sent again and again, until its rows pass these lines.
        case poll(until: Procedure)
        /// The call is sent as a module's command.
        case request
        /// The text after `!`.
        case program(String)
    }

    package let signature: Signature
    let plan: Plan

    /// ``Signature`` explains the arguments.
    package init(
        name: String, summary: String, notes: String? = nil, usage: String? = nil, parameters: [Parameter] = [],
        options: [String] = [], traits: Signature.Traits = [], examples: [String], command: Command? = nil,
        plan: @escaping Plan
    ) {
        signature = Signature(
            name: name, summary: summary, notes: notes, usage: usage, parameters: parameters, options: options,
            traits: traits, examples: examples, command: command)
        self.plan = plan
    }

    /// A verb whose parameters are all that there is to plan.
    package init(
        name: String, summary: String, notes: String? = nil, usage: String? = nil, parameters: [Parameter] = [],
        options: [String] = [], traits: Signature.Traits = [], examples: [String], command: Command? = nil,
        action: Action
    ) {
        self.init(
            name: name, summary: summary, notes: notes, usage: usage, parameters: parameters, options: options,
            traits: traits, examples: examples, command: command
        ) { _, _ in action }
    }
}
