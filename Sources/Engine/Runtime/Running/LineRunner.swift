import Checker
import Essentials
import Failures
import Formats
import JSON
import Language
import Manifests
import Platform
import Registry
import Rows
import Values

/// Runs one line's plan: it hands each step the output of the last, and the last one's to the front end.
///
/// It makes the line's parts and hands them to the steps. None of them knows of it.
struct LineRunner {
    struct Result {
        var status: ExitStatus
        /// Why the session should end after this line.
        var ending: Stop?
        /// What has been reported, if one thing made the line fail.
        var failure: Failure?
        var keepsGoing: Bool
        var hasMadeLastingChange: Bool = false
    }

    private let session: Session
    private let plan: LinePlan
    private let origin: Origin
    /// Whether nothing at all runs after this line.
    private let isFinal: Bool
    private let settings: Settings
    private let memory: Memory
    private let expander: Expander
    private let notices: Notices
    private let input: Input
    private let effects: Effects
    private let requester: Requester
    private let outlet: Outlet

    static func run(_ plan: LinePlan, in session: Session, origin: Origin, isFinal: Bool) async -> Result {
        do {
            let runner = try LineRunner(plan, in: session, origin: origin, isFinal: isFinal)
            return await MemoryBudget.$limit.withValue(runner.settings.maximumMemory) { await runner.run() }
        } catch Stop.skipped {
            return Result(status: .success, keepsGoing: true)
        } catch {
            let failure = Failure(wrapping: error)
            session.report(failure, on: plan.line, origin: origin)
            return Result(status: failure.status, failure: failure, keepsGoing: session.settings.keepsGoing)
        }
    }

    private init(_ plan: LinePlan, in session: Session, origin: Origin, isFinal: Bool) throws {
        (self.session, self.plan, self.origin, self.isFinal) = (session, plan, origin, isFinal)
        memory = Memory(session.workspace)
        var settings = session.settings
        let before = Expander(
            memory: memory, calendar: session.host.calendar, notation: settings.notation,
            environment: session.host.environment.variables)
        for use in plan.steps.flatMap(\.call.options) where use.option.scope == .line {
            try use.apply(to: &settings) { try before.expand($0) }
        }
        notices = Notices(to: session.frontend, isQuiet: settings.isQuiet)
        if session.keepDryRun(in: &settings) { notices.warn(RunProblem.dryRunStays) }
        self.settings = settings
        expander = Expander(
            memory: memory, calendar: session.host.calendar, notation: settings.notation,
            environment: session.host.environment.variables)
        input = Input(memory: memory, notices: notices, acceptsParts: settings.acceptsParts)
        effects = Effects(
            host: session.host, launch: session.launchSettings, settings: settings, notices: notices,
            console: session.frontend.console, shared: session.outside)
        let place = Requester.Place(isOnlyStage: plan.steps.count == 1, isOnFinalLine: isFinal)
        requester = Requester(effects: effects, router: session.router, expander: expander, place: place) {
            session.report($0, on: plan.line, origin: origin)
        }
        outlet = Outlet(
            frontend: session.frontend, settings: settings, memory: memory, input: input, effects: effects,
            isFinal: isFinal)
    }

    /// Runs the steps, and reports any failure.
    private func run() async -> Result {
        defer {
            input.release()
            effects.release()
        }
        var result = Result(status: .success, keepsGoing: settings.keepsGoing)
        do {
            try await runSteps()
            if requester.toleratedStatus == nil { try effects.finish() }
            succeed()
        } catch {
            await fail(with: error, noting: &result)
        }
        if result.status != .interrupted { result.status = requester.toleratedStatus ?? result.status }
        result.hasMadeLastingChange = effects.hasMadeLastingChange
        return result
    }

    private func runSteps() async throws {
        for (position, step) in plan.steps.enumerated() {
            try Task.checkCancellation()
            let (call, next) = (step.call, plan.steps.dropFirst(position + 1).first?.call)
            if position > 0 { warnOfMisreadInput(of: call, after: plan.steps[position - 1].call) }
            do {
                let output = try await output(of: step, isLast: next == nil)
                guard try await outlet.deliver(output.placingMistakes(at: call.span), to: next) else { break }
                try await input.finishPeeking()
            } catch Stop.skipped {
                skip(call, hasNext: next != nil)
            } catch let dryRun as DryRun {
                try await session.frontend.show(.data(dryRun.lines), settings: settings, asAside: false)
                memory.replace(with: .unsent)
                if dryRun.endsScript { throw Stop.exit(.success) }
            } catch let error where !(error is Stop) {
                throw Failure(wrapping: error, at: call.span)
            }
        }
        try await input.settle(keeping: !isFinal)
    }

    private func skip(_ call: Call, hasNext: Bool) {
        notices.note("Dry run: skipped `\(call.name)`.")
        input.text = nil
        if call.isRequest || call.has(.makesResults) || (call.has(.givesAnswer) && hasNext) {
            memory.replace(with: .unsent)
        }
    }

    /// Warns of a stage that does not get from the one before what it seems to expect.
    private func warnOfMisreadInput(of call: Call, after previous: Call) {
        if call.seemsToWantRowsAsBody { notices.warn(RunProblem.rowsAreNotSent(verb: call.name)) }
        if previous.verb?.name == "count", countsRows(call) { notices.warn(RunProblem.countIsOne) }
    }

    /// Whether a call has a `$count` that is the number of rows, and no variable of the user's.
    private func countsRows(_ call: Call) -> Bool { call.countsRowsInWords && memory.variable("count") == nil }

    private func output(of step: Step, isLast: Bool) async throws -> Output {
        let call = step.call
        if !call.has(.streamsRows) || call.readsRowsInWords { try await input.settle() }
        if countsRows(call), let results = memory.current.stored {
            try input.checker.check(results.newest.provenance, for: .page)
        }
        input.keepsRows = isLast ? !isFinal : !call.has(.givesAnswer)
        if call.has(.staysOutOfTranscript) { memory.trace.isLeftOut = true }
        memory.trace.endsAtTerminal = call.has(.needsTerminal)
        if call.has(.changesRoutes) { session.router.forgetRoutes() }

        let output = try await perform(step, isLast: isLast)
        guard case .script(let name, let keepsSettings) = output else { return output }
        try await source(name, keepingSettings: keepsSettings)
        return .nothing
    }

    private func perform(_ step: Step, isLast: Bool) async throws -> Output {
        func stage() throws -> Invocation {
            let operands =
                try step.operands
                ?? Operands(step.call, today: expander.calendar.today) { try expander.expand($0, of: step.call) }
            return Invocation(
                operands: operands, input: input, expander: expander, settings: settings, notices: notices,
                isLast: isLast)
        }
        let inner = InnerRunner(session: session, effects: effects, requester: requester)
        if let each = step.inner.first, each.action.holdsPlan {
            return try await inner.output(ofEach: each, in: input, under: stage().operands.option("as")?.text)
        }
        switch step.action {
        case .call, .poll:
            return try await inner.output(
                of: step, over: memory.current.stored == nil ? nil : memory.results(), row: nil)
        case .keepInStep(let run): return try await run(stage(), requester, effects)
        case .request: return try requester.rows(of: step)
        case .program(let command): return try await pipe(to: command)
        case .transform(let run): return try await run(stage())
        case .remember(let run): return try await run(stage(), memory)
        case .describe(let run): return try await run(stage(), session.vocabulary)
        case .reachOut(let run): return try await run(stage(), effects)
        case .fetch(let run): return try await run(stage(), requester)
        case .configure(let run): return try await run(stage(), session, effects)
        }
    }

    /// `| !COMMAND`. It gets the text before it, or else the rows as JSON. With neither, it keeps apish's own input.
    private func pipe(to command: String) async throws -> Output {
        try effects.require(.startProgram)
        var bytes = input.takeText()
        if bytes == nil, memory.current.stored != nil {
            // A verb that reshaped the rows has said itself if the API has more.
            bytes = try await input.all(memory.results().provenance.isReshaped ? .anyRows : .page).encoded(as: .json)
            if settings.output != .json,
                plan.steps.flatMap(\.call.options).contains(where: { $0.option.name == "output" })
            {
                notices.warn(RunProblem.formatMissesProgram(settings.output.rawValue))
            }
        }
        notices.flush()
        let status = try effects.run(Program(command, input: bytes, environment: effects.environment.variables)).status
        guard status != 128 + SIGPIPE else { throw Stop.outputClosed }
        guard status == 0 else { throw Failure(SystemProblem.programFailed(status: status)) }
        return .nothing
    }

    /// Runs a script in this session. What the line and the script have done stands, whatever becomes of the rest.
    private func source(_ name: Operand, keepingSettings: Bool) async throws {
        let file = try effects.fileToRead(
            named: effects.environment.file(named: name.text).exists ? name.text : origin.path(beside: name.text))
        memory.commit()
        defer { memory.rollBack() }
        let outcome = try await session.source(
            file, at: name.span, settings: settings, keepingSettings: keepingSettings)
        if outcome.hasMadeLastingChange { effects.noteLastingChange() }
        if outcome.endsSession { throw outcome.hasLostReader ? Stop.outputClosed : Stop.exit(outcome.status) }
        if outcome.status != .success { throw Stop.reported(outcome.status, nil) }
    }

    private func succeed() {
        flushNotices()
        if settings.changesNothing, !session.settings.changesNothing { memory.restoreResultsIfUnsent() }
        memory.commit()
        if !settings.changesNothing { session.vocabulary.modules.plugins.saveIndexes() }
        memory.trace.failedPartway = requester.toleratedStatus != nil
        memory.trace.writes = effects.hasMadeLastingChange
        addToTranscript(memory.trace)
    }

    private func fail(with error: any Error, noting result: inout Result) async {
        if !Task.isCancelled { await input.finishEffects() }
        memory.rollBack()
        if case Stop.reported(let status, let failure) = error {
            if let failure, requester.rowsSoFar != nil { _ = await outlet.salvage(requester.rowsSoFar, after: failure) }
            if requester.rowsSoFar?.results != nil { memory.commit() }
            (result.status, result.failure) = (status, failure)
            return flushNotices()
        }
        if let stop = error as? Stop {
            result.ending = stop
            return flushNotices()
        }
        let failure = await outlet.salvage(requester.rowsSoFar, after: namingBack(Failure(wrapping: error)))
        if requester.rowsSoFar?.results != nil {
            memory.commit()
            addToTranscript(Transcript.Trace(failedPartway: true, changesResults: true))
        }
        flushNotices()
        session.report(failure, on: plan.line, origin: origin)
        (result.status, result.failure) = (failure.status, failure)
    }

    /// A path that the results before these had was most likely meant for them.
    private func namingBack(_ failure: Failure) -> Failure {
        guard case .unknownPath(let path)? = failure.problem as? RowProblem, memory.trace.readsResults,
            session.workspace.history.last?.stored?.newest.knownPath(JSONPath(path)) != nil
        else { return failure }
        return Failure(RunProblem.pathOfEarlierResults(path), at: failure.span)
    }

    /// A sourced script stands in the transcript as its one line, and nothing can ask for it after the final line.
    private func addToTranscript(_ trace: Transcript.Trace) {
        if session.openScripts.isEmpty, !isFinal { session.transcript.add(plan.line, trace: trace) }
    }

    private func flushNotices() {
        effects.fetcher.noteCacheUse()
        notices.flush()
    }
}
