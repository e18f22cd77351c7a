import Checker
import Failures
import Guide
import Language
import ModuleKit
import Registry
import Values

/// Turns lines into plans, and finds their mistakes before anything is sent: syntax, names, parameters, values and variables.
///
/// It needs no session: only the names that exist, and a way to read the scripts that are sourced.
package struct Planner {
    typealias ParsedLine = (line: Line, error: SyntaxError?)

    struct Surroundings {
        let vocabulary: Vocabulary
        /// By name.
        let verbs: [String: Verb]
        let router: Router
        let settings: Settings
        let calendar: LocalCalendar
        /// The variables that are there before the first line.
        let scope: Workspace
        /// The text of a file, or `nil` if it is not there yet.
        let script: (String) -> String?
    }

    /// The variables that exist unless the user sets them.
    static let builtInVariables: [String] = ["today", "now", "count"]
    /// How deep `source` may nest.
    static let depthLimit: Int = 32
    /// After this many, more reports would not help.
    private static let reportLimit: Int = 20

    private let surroundings: Surroundings
    private var plan: ScriptPlan = .init()
    private var defined: Set<String> = .init(builtInVariables)
    private var openFiles: [String] = []
    /// The user's commands whose lines are being planned.
    private var openCommands: [String] = []
    private var origin: Origin = .prompt
    /// The module whose own lines are being planned.
    private var confinement: String?

    static func plan(_ lines: some Sequence<ParsedLine>, from origin: Origin, in surroundings: Surroundings)
        -> ScriptPlan
    {
        var planner = Planner(surroundings: surroundings)
        planner.plan.lines = planner.plan(lines, origin: origin)
        return planner.plan
    }

    private init(surroundings: Surroundings) { self.surroundings = surroundings }

    // What verbs tell the planner about their effect on later lines.

    package mutating func define(_ variable: String) { defined.insert(variable) }

    /// Says that the names after this line are known only once it has run. Until then, only their syntax is checked.
    package mutating func suspend() { plan.isSuspended = true }

    /// Makes a command known to the lines after this one, if its own lines are sound.
    package func add(_ definition: Definition) throws {
        let vocabulary = surroundings.vocabulary
        guard !vocabulary.isBuiltInVerb(definition.name), !vocabulary.modules.installedNames.contains(definition.name)
        else { throw Failure(RunProblem.nameIsTaken(definition.name)) }
        let earlier = try? vocabulary.definition(named: definition.name)
        vocabulary.define(definition)
        do {
            _ = try procedure(of: definition)
        } catch {
            if let earlier { vocabulary.define(earlier) } else { vocabulary.undefine(definition.name) }
            throw error
        }
    }

    package mutating func noteBack() { plan.usesBack = true }

    /// Checks a sourced file in its place, if it is there already.
    package mutating func include(_ typed: String?) {
        let path = typed.map { surroundings.script($0) == nil ? origin.path(beside: $0) : $0 }
        guard let path, !openFiles.contains(path), openFiles.count < Self.depthLimit,
            let text = surroundings.script(path)
        else { return suspend() }
        openFiles.append(path)
        _ = plan(surroundings.vocabulary.script(text), origin: .script(path))
        openFiles.removeLast()
    }

    /// Throws if nothing before this line can have kept results under the name.
    package func requireKept(_ name: Operand) throws {
        guard !isDefined(name.text) else { return }
        throw Failure(
            NameProblem.unknownKeptName(name.text), at: name.span, suggestion: variables.nearest(to: name.text))
    }

    package func requireProfile(_ name: String?) throws { try surroundings.router.accounts.requireProfile(name) }

    private var variables: [String] { surroundings.scope.variables.keys + defined.sorted() }

    private func isDefined(_ name: String) -> Bool {
        defined.contains(name) || (openCommands.isEmpty && surroundings.scope.variables[name] != nil)
    }

    private mutating func plan(_ lines: some Sequence<ParsedLine>, origin: Origin) -> [LinePlan] {
        var plans: [LinePlan] = []
        for (line, error) in lines where plan.mistakes.count < Self.reportLimit {
            self.origin = origin
            do {
                if let error { throw error }
                if !plan.isSuspended { plans.append(try plan(line)) }
            } catch {
                plan.mistakes.append(ScriptPlan.Mistake(failure: Failure(wrapping: error), line: line, origin: origin))
            }
        }
        return plans
    }

    private mutating func plan(_ line: Line) throws -> LinePlan {
        if Correction.mayMislead(line.text),
            Correction(line.text, vocabulary: surroundings.vocabulary)?.wouldMislead == true
        {
            throw Failure(RunProblem.habitOfAnotherTool)
        }
        let calls = try Call.calls(of: line, vocabulary: surroundings.vocabulary)
        var settings = surroundings.settings
        try apply(calls.flatMap(\.options).filter { $0.option.scope == .line }, to: &settings)
        return LinePlan(line: line, steps: try calls.map { try step(for: $0, settings: settings) })
    }

    private mutating func step(for call: Call, settings: Settings) throws -> Step {
        do {
            if settings.servesAssistants {
                try call.checkIsOpenToAssistants(allowingWrites: settings.allowsWrites || settings.skipsWrites)
            }
            if let confinement {
                let isOwn =
                    (call.request.map { $0.module?.name == confinement } ?? true)
                    && !surroundings.vocabulary.ownNames.contains(call.name)
                guard isOwn, (try? call.checkIsOpenToAssistants(allowingWrites: false)) != nil else {
                    throw InvalidArgument(
                        "a manifest's lines may only read from their own module and shape the rows, and `\(call.name)` does more"
                    )
                }
            }
            try checkVariables(in: call)
            let operands = try Operands(call, today: surroundings.calendar.today, expand: \.literal)
            try checkOptionsAndRequest(of: call, operands: operands, lineSettings: settings)
            let outer = defined
            if call.name == "sync" { define("since") }
            let inner = try call.inner.map { [try step(for: $0, settings: settings)] } ?? []
            if !inner.isEmpty { defined = outer }
            // `now` is when the step runs.
            let isFixed = !call.hasExpansions && !call.parameters.contains { $0.kind.shape == .date }
            return Step(
                call: call, action: try action(of: call, operands: operands), operands: isFixed ? operands : nil,
                inner: inner)
        } catch {
            throw Failure(wrapping: error, at: call.span)
        }
    }

    private mutating func action(of call: Call, operands: Operands) throws -> Verb.Action {
        if let use = call.options.last(where: { $0.option.name == "until" }) {
            return .poll(until: try test(of: use, beside: call))
        }
        switch call.target {
        case .request(let module, let command):
            guard let lines = command.lines else { return .request }
            return .call(
                try procedure(of: lines, named: call.name, in: module, variables: command.parameters.map(\.name)))
        case .program(let command): return .program(command)
        case .verb(let signature):
            if let definition = try surroundings.vocabulary.definition(named: signature.name) {
                return .call(try procedure(of: definition))
            }
            return try surroundings.verbs[signature.name]?.plan(operands, &self) ?? .request
        }
    }

    /// Plans a command's lines, which see none of the variables around them.
    private func procedure(of definition: Definition) throws -> Procedure {
        guard !openCommands.contains(definition.name), openCommands.count < Self.depthLimit else {
            throw Failure(RunProblem.callsItself(definition.name))
        }
        var inner = Planner(surroundings: surroundings)
        inner.openCommands = openCommands + [definition.name]
        return try inner.procedure(of: definition.text, origin: .script(definition.origin))
    }

    /// A manifest is data, so its lines may do only what an assistant may, and only with their own module.
    private func procedure(of lines: String, named name: String, in module: Module, variables: [String]) throws
        -> Procedure
    {
        guard !openCommands.contains(name) else { throw Failure(RunProblem.callsItself(name)) }
        var inner = Planner(surroundings: surroundings)
        (inner.openCommands, inner.confinement) = (openCommands + [name], module.name)
        inner.defined.formUnion(variables)
        return try inner.procedure(of: lines, origin: .script(name))
    }

    private func test(of use: OptionScan.Use, beside call: Call) throws -> Procedure {
        let isRead = call.onlyReads || call.form == .graphQL
        guard isRead, let test = use.value?.literal, StageText.stages(of: test).count == 1,
            !test.contains(where: \.isNewline)
        else { throw Failure(RunProblem.untilNeedsRead, at: use.span) }
        var inner = self
        inner.plan = ScriptPlan()
        return try inner.procedure(of: "assert " + test, origin: .script("--until"))
    }

    private mutating func procedure(of text: String, origin: Origin) throws -> Procedure {
        let lines = plan(surroundings.vocabulary.script(text), origin: origin)
        if var mistake = plan.mistakes.first {
            // Its place is in another text than the line that is reported.
            mistake.failure.span = nil
            guard case .script(let name) = mistake.origin else { throw mistake.failure }
            throw mistake.failure.within(.file(name))
        }
        guard !plan.isSuspended else {
            throw InvalidArgument("a command of your own cannot import a plugin, or source a file that is not there")
        }
        return Procedure(lines: lines, origin: origin)
    }

    private func checkVariables(in call: Call) throws {
        for word in call.words {
            for case .named(let name, _, _) in word.expansions where !isDefined(name) {
                throw Failure.unknownVariable(name, among: variables, at: word.span)
            }
        }
    }

    private func apply(_ options: [OptionScan.Use], to settings: inout Settings) throws {
        for use in options where use.value?.hasExpansions != true { try use.apply(to: &settings) { $0.literal ?? "" } }
    }

    /// Builds the request, if all its words are known, to find what only the module can.
    private func checkOptionsAndRequest(of call: Call, operands: Operands, lineSettings: Settings) throws {
        var settings = lineSettings
        try apply(call.options.filter { $0.option.scope != .line }, to: &settings)
        if let use = call.options.last(where: { $0.option.name == "profile" }) {
            do { try requireProfile(settings.profile) } catch { throw Failure(wrapping: error, at: use.value?.span) }
        }
        guard let (module, command) = call.request, command.lines == nil, !call.has(.takesCurlWords),
            !call.hasExpansions, settings.request.bodyFile == nil,
            !call.bindings.contains(where: { $0.form == .upload })
        else { return }
        let route = try surroundings.router.route(
            to: module, command: command, profile: settings.profile, keys: .placeholder)
        try PreparedCall(route: route, arguments: operands.arguments, options: settings.request).check()
    }
}
