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

/// Joins the stages of one line: it hands each the output of the last, and the last one's to the front end.
final class LineRunner {
    let session: Session
    let line: Line
    let origin: Origin
    /// Whether nothing at all runs after this line.
    var isFinal: Bool = false
    let memory: Memory
    let expander: Expander
    private(set) var settings: Settings
    private(set) var notices: Notices
    private(set) var input: Input
    /// Why the session should end after this line.
    private(set) var ending: Stop?
    /// Set when modules or variables may have come that the check could not know.
    var mayHaveChangedNames: Bool = false
    /// The first failure that the line carried on after.
    var toleratedStatus: ExitStatus?
    /// What is done once every stage has succeeded.
    var onSuccess: [() async throws -> Void] = []
    /// The line's requests, once it has made any.
    var fetching: LineFetching?
    /// Whether the last stage had printed rows when the line failed.
    var hasPrintedRows: Bool = false

    init(session: Session, line: Line, origin: Origin) {
        self.session = session
        self.line = line
        self.origin = origin
        settings = session.settings
        memory = Memory(session.workspace)
        expander = Expander(memory: memory, calendar: session.host.calendar)
        notices = Notices(to: session.frontend, isQuiet: settings.isQuiet)
        input = Input(memory: memory, notices: notices)
    }

    var gate: Gate { Gate(line: self) }

    /// Runs the stages, and reports any failure. `checked` holds their calls, if the check has kept them.
    func run(checked: [Call]?) async -> ExitStatus {
        // The streams that a line leaves may refer back to it.
        defer { (input, fetching, onSuccess) = (Input(memory: memory, notices: notices), nil, []) }
        do {
            let calls = try checked ?? Call.calls(of: line, vocabulary: session.vocabulary)
            try applyLineOptions(of: calls)
            try await runStages(calls)
            if toleratedStatus == nil { for step in onSuccess { try await step() } }
            succeed()
            return toleratedStatus ?? .success
        } catch {
            return await fail(with: error)
        }
    }

    private func applyLineOptions(of calls: [Call]) throws {
        for use in calls.flatMap(\.options) where use.option.scope == .line {
            try use.apply(to: &settings) { try expander.expand($0) }
        }
        if settings.isQuiet != session.settings.isQuiet {
            notices = Notices(to: session.frontend, isQuiet: settings.isQuiet)
            input = Input(memory: memory, notices: notices)
        }
        if settings.keepDryRun(of: session.launchSettings) { notices.warn(Gate.dryRunStaysWarning) }
    }

    private func runStages(_ calls: [Call]) async throws {
        for (position, call) in calls.enumerated() {
            try Task.checkCancellation()
            let next = position + 1 < calls.count ? calls[position + 1] : nil
            if position > 0 { warnOfMisreadInput(of: call, after: calls[position - 1]) }
            do {
                let output = try await output(of: call, isLast: next == nil, among: calls)
                if let untaken = input.takeText() { try await showAside(.bytes(Data(untaken))) }
                guard try await deliver(output, to: next) else { break }
                try await input.finishPeeking()
            } catch Stop.skipped {
                notices.note("Dry run: skipped `\(call.name)`.")
                input.text = nil
                if call.isRequest || call.has(.makesResults) || (call.has(.givesAnswer) && next != nil) {
                    memory.replace(with: .unsent)
                }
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

    /// Warns of a stage that does not get from the one before what it seems to expect.
    private func warnOfMisreadInput(of call: Call, after previous: Call) {
        if call.seemsToWantRowsAsBody { notices.warn(call.unsentRowsWarning) }
        if previous.verb?.name == "count", countsRows(call) {
            notices.warn("after `count` there is one row, so $count is 1; the number is $.count")
        }
    }

    private func output(of call: Call, isLast: Bool, among calls: [Call]) async throws -> Output {
        if !call.has(.streamsRows) || call.readsRowsInWords { try await input.settle() }
        // Only for its warning, if `$count` counts a part of what the API has.
        if countsRows(call) { _ = try? input.settled() }
        input.keepsRows = isLast ? !isFinal : !call.has(.givesAnswer)

        if case .program(let command) = call.target { return try await pipe(to: command, among: calls) }
        guard let verb = call.verb, let action = session.actions[verb.name] else {
            return try gate.requester.rows(of: call)
        }
        if call.has(.staysOutOfTranscript) { memory.trace.isLeftOut = true }
        if call.has(.changesRoutes) { session.router.forgetRoutes() }
        switch action {
        case .request: return try gate.requester.rows(of: call)
        case .transform(let run): return try await run(invocation(of: call))
        case .remember(let run): return try await run(invocation(of: call), memory)
        case .describe(let run): return try await run(invocation(of: call), session.vocabulary)
        case .reachOut(let run): return try await run(invocation(of: call), gate)
        case .configure(let run): return try await run(invocation(of: call), session, gate)
        }
    }

    /// Whether a call has a `$count` that is the number of rows, and no variable of the user's.
    private func countsRows(_ call: Call) -> Bool { call.countsRowsInWords && memory.variable("count") == nil }

    private func invocation(of call: Call) throws -> Invocation {
        let calendar = session.host.calendar
        return Invocation(
            operands: try Operands(call, today: calendar.today) { try expander.expand($0) }, input: input,
            expander: expander, settings: settings, calendar: calendar, notices: notices)
    }

    /// `| !COMMAND`. It gets the text before it, or else the rows as JSON. With neither, it keeps apish's own input.
    private func pipe(to command: String, among calls: [Call]) async throws -> Output {
        try gate.require(.startProgram)
        var bytes = input.takeText()
        if bytes == nil, let results = session.workspace.results {
            memory.trace.readsResults = memory.trace.readsResults || !memory.trace.changesResults
            bytes = try results.encoded(as: .json)
            if settings.output != .json, calls.flatMap(\.options).contains(where: { $0.option.name == "output" }) {
                notices.warn(
                    "-o does not reach a program, which gets JSON; put `to \(settings.output.rawValue) |` before it")
            }
            // Warns if the API has more. A verb that reshaped the rows has done so itself.
            if !results.isReshaped { _ = try await input.all() }
        }
        notices.flush()
        let status = try gate.run(Program(command, input: bytes, environment: gate.environment.variables)).status
        guard status != 128 + SIGPIPE else { throw Stop.outputClosed }
        guard status == 0 else { throw Failure(SystemProblem.programFailed(status: status)) }
        return .nothing
    }

    private func succeed() {
        flushNotices()
        if settings.isDryRun, !session.settings.isDryRun { memory.restoreResultsIfUnsent() }
        if !settings.isDryRun { session.vocabulary.modules.plugins.saveIndexes() }
        memory.trace.failedPartway = toleratedStatus != nil
        addToTranscript(memory.trace)
    }

    /// A sourced script stands in the transcript as its one line, and nothing can ask for it after the final line.
    private func addToTranscript(_ trace: Transcript.Trace) {
        if session.openScripts.isEmpty, !isFinal { session.transcript.add(line, trace: trace) }
    }

    private func fail(with error: any Error) async -> ExitStatus {
        if !Task.isCancelled { await input.finishEffects() }
        memory.rollBack()
        var status = ExitStatus.success
        switch error as? Stop {
        case .reported(let reported)?:
            status = reported
        case let stop?:
            ending = stop
            flushNotices()
        case nil:
            let failure = await salvage(after: Failure(wrapping: error))
            if fetching?.interruptedRequest?.results != nil {
                addToTranscript(Transcript.Trace(failedPartway: true, changesResults: true))
            }
            flushNotices()
            session.report(failure, on: line, origin: origin)
            status = failure.status
        }
        return status == .interrupted ? status : toleratedStatus ?? status
    }

    private func flushNotices() {
        fetching?.fetcher.noteCacheUse()
        notices.flush()
    }
}
