import Essentials
import Language
import Manifests
import ModuleKit
import Platform

/// One line while it runs: what its stages read and change.
final class Context {
    let session: Session
    let line: Line
    let origin: Origin
    /// Whether nothing at all runs after this line.
    let isFinal: Bool
    var settings: Settings
    var workspace: Workspace
    /// Only the last stage prints.
    private(set) var isLastStage: Bool = true
    private(set) var requestedExit: ExitStatus?
    /// Set when modules or variables may have come that the check could not know.
    var changedNames: Bool = false
    var trace: Transcript.Trace = .init()
    /// The first failure that the line carried on after.
    var toleratedStatus: ExitStatus?
    /// Whether the results stand even though the line fails, as the rows of an unfinished `--all` do.
    var keepsResultsOnFailure: Bool = false
    private var hasNewResults: Bool = false
    private var hasNotedShortfall: Bool = false

    var host: Host { session.host }
    var reporter: Reporter { session.reporter }

    init(session: Session, line: Line, origin: Origin, isFinal: Bool) {
        self.session = session
        self.line = line
        self.origin = origin
        self.isFinal = isFinal
        settings = session.settings
        workspace = session.workspace
    }

    /// Runs the stages, and reports any failure. `checked` holds their calls, if the check has kept them.
    func run(checked: [Call]?) async -> ExitStatus {
        let before = session.workspace
        do {
            let calls = try checked ?? line.stages.map { try Call($0, registry: session.registry) }
            for use in calls.flatMap(\.options) where use.option.scope == .line {
                try use.apply(to: &settings) { try expand($0) }
            }
            for (position, call) in calls.enumerated() {
                try Task.checkCancellation()
                isLastStage = position == calls.count - 1
                try await run(call)
            }
            commit(over: before)
            if toleratedStatus == nil, session.openScripts.isEmpty { session.transcript.add(line, trace: trace) }
            return toleratedStatus ?? .success
        } catch {
            if keepsResultsOnFailure { commit(over: before) }
            return status(after: error)
        }
    }

    /// The current results, for a stage that cannot do without.
    func results() throws -> Results {
        if !hasNewResults { trace.readsResults = true }
        switch workspace.current {
        case .results(let results): return results
        case .unsent: throw Stop.unsent
        case .none: throw Failure.mistake("there are no results yet", advice: "Make a request first, or `load` a file.")
        }
    }

    /// The current results, for a verb whose answer would change with the rows not yet fetched.
    func resultsSoFar() throws -> Results {
        let results = try results()
        if let shortfall = results.shortfall, !exchange(&hasNotedShortfall, with: true) {
            let remedy = shortfall.isCapped ? "the API gives no more." : "--all on the request fetches more."
            reporter.note("This covers only what was fetched, \(shortfall.extent); " + remedy)
        }
        return results
    }

    /// Makes these the current results, and prints them if no stage follows.
    func produce(_ results: Results) throws {
        replace(with: .results(results))
        if isLastStage { try printer.print(results) }
    }

    /// Prints a list that is not worth losing the results for. With a stage after it, it does become the results.
    func list(_ listing: Results) throws {
        if isLastStage { try printer.print(listing, isNumbered: false) } else { replace(with: .results(listing)) }
    }

    /// However many of a line's stages change the results, `back` takes one step to undo them.
    func replace(with new: Workspace.Current) {
        if !exchange(&hasNewResults, with: true), workspace.current.results != nil {
            workspace.history.append(workspace.current)
        }
        workspace.current = new
        trace.changesResults = true
    }

    /// In a dry run, a variable made from unsent results is unsent too.
    func define(_ name: String, as value: () throws -> Workspace.Variable) throws {
        trace.setsVariables.insert(name)
        do {
            workspace.variables[name] = try value()
        } catch Stop.unsent {
            workspace.variables[name] = .unsent
            throw Stop.unsent
        }
    }

    func file(_ operand: Operand) -> File { host.file(named: operand.text) }

    func module(_ operand: Operand) throws -> Module {
        try session.registry.requireModule(named: operand.text, at: operand.span)
    }

    /// Returns whether there was anything to go back to.
    func goBack() -> Bool {
        guard let earlier = workspace.history.popLast() else { return false }
        workspace.current = earlier
        hasNewResults = false
        trace.readsResults = true
        trace.changesResults = true
        return true
    }

    private func run(_ call: Call) async throws {
        do {
            if case .program(let command) = call.target { return try pipe(to: command) }
            guard let verb = call.verb, case .run(let body) = verb.action else { return try await request(call) }
            if verb.traits.contains(.staysOutOfTranscript) { trace.isLeftOut = true }
            if verb.traits.contains(.changesRoutes) { session.routes = [:] }
            let isUnread = verb.traits.contains(.expandsItself)
            try await body(Operands(call, today: session.today) { isUnread ? nil : try expand($0) }, self)
        } catch Stop.unsent {
            skip(call)
        } catch let error where !(error is Stop) {
            throw Failure(error, at: call.span)
        }
    }

    private func skip(_ call: Call) {
        reporter.note("Dry run: skipped `\(call.name)`.")
        if call.request != nil || call.verb?.traits.contains(.makesResults) == true { replace(with: .unsent) }
    }

    private func commit(over before: Workspace) {
        // A dry run of one line should not cost the results that the user has.
        if settings.isDryRun, !session.settings.isDryRun, case .unsent = workspace.current, before.results != nil {
            workspace.current = before.current
            workspace.history = before.history
        }
        session.workspace = workspace
        if !settings.isDryRun { session.registry.plugins.saveIndexes() }
    }

    private func status(after error: any Error) -> ExitStatus {
        switch error {
        case Stop.exit(let status):
            requestedExit = status
            return toleratedStatus ?? .success
        case Stop.reported(let status):
            return status
        default:
            let failure = Failure(error)
            session.report(failure, on: line, origin: origin)
            return failure.status == .interrupted ? failure.status : toleratedStatus ?? failure.status
        }
    }
}
