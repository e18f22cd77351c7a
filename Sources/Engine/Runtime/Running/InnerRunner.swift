import Checker
import Essentials
import Failures
import JSON
import Language
import ModuleKit
import Platform
import Rows
import Text
import Values

/// Runs the steps that hold plans of their own: a command of the user's, and a request with `--until`.
struct InnerRunner {
    let session: Session
    let effects: Effects
    let requester: Requester

    private var expander: Expander { requester.expander }

    /// Runs a step over some rows, with `row` for `$.`.
    func output(of step: Step, over rows: Batch?, row: CurrentRow?) async throws -> Output {
        switch step.action {
        case .call(let procedure):
            var fields: Set<String> = []
            let operands = try Operands(step.call, today: expander.calendar.today) { word in
                let text = try expander.expand(word, row: row)
                if word.expansions.contains(where: expander.isFromServer) { fields.insert(text) }
                return text
            }
            let defaults = step.call.parameters.compactMap { parameter in
                parameter.defaultValue.map { (parameter.name, $0) }
            }
            let values = Dictionary(defaults + operands.values.map { ($0.name, $0.text) }) { _, typed in typed }
            return try await call(
                procedure, with: values.mapValues { fields.contains($0) ? .field($0) : .text($0) }, over: rows)
        case .poll(let test): return .rows(try await poll(step, until: test, row: row))
        default: return .nothing
        }
    }

    private func call(_ procedure: Procedure, with variables: [String: Workspace.Variable], over rows: Batch?)
        async throws -> Output
    {
        let frontend = GatheringFrontend(within: session.frontend, isSilent: false)
        let inner = Session(
            within: session, settings: effects.settings, frontend: frontend, variables: variables, rows: rows)
        try await run(procedure, in: inner, facing: frontend)
        if case .unsent = inner.workspace.current { throw Stop.skipped }
        if let text = frontend.text { return .text(text) }
        guard let given = frontend.rows else {
            return inner.workspace.results.map { .passedOn(RowStream($0)) } ?? .nothing
        }
        return if case .numbered = frontend.presentation { .rows(given) } else {
            .answer(given, shownAs: frontend.presentation)
        }
    }

    private func run(_ procedure: Procedure, in inner: Session, facing frontend: GatheringFrontend) async throws {
        for line in procedure.lines {
            frontend.startLine()
            let result = await LineRunner.run(line, in: inner, origin: procedure.origin, isFinal: false)
            inner.workspace.trimHistory(to: Workspace.historySteps)
            if result.hasMadeLastingChange { effects.noteLastingChange() }
            if let ending = result.ending { throw ending }
            if result.status != .success { throw Stop.reported(result.status, result.failure) }
        }
    }

    /// Repeats a read until its answer has rows, and they all pass the test.
    private func poll(_ step: Step, until test: Procedure, row: CurrentRow?) async throws -> Batch {
        let prepared = try requester.prepare(step.call, operands: nil, row: row)
        guard try requester.writes(among: [prepared]).isEmpty else { throw Failure(RunProblem.untilNeedsRead) }
        try requester.clearToSend([prepared])
        let clock = effects.host.clock
        let deadline = clock.now + effects.settings.longestWait
        while true {
            let answer = try await RowStream(PageReader(prepared, fetcher: effects.fetcher)).collect()
            guard let obstacle = try await obstacle(to: test, in: answer) else { return answer }
            guard clock.now + prepared.options.pollingInterval <= deadline else {
                throw Failure(RunProblem.neverPassed(after: effects.settings.longestWait, last: obstacle))
            }
            try await clock.sleep(seconds: prepared.options.pollingInterval)
        }
    }

    /// What keeps an answer from passing, if anything. A path that it lacks may come with a later one.
    private func obstacle(to test: Procedure, in answer: Batch) async throws -> String? {
        guard !answer.rows.isEmpty else { return "it had no rows" }
        let frontend = GatheringFrontend(within: session.frontend, isSilent: true)
        var settings = effects.settings
        settings.acceptsParts = true
        let inner = Session(
            within: session, settings: settings, frontend: frontend, variables: session.workspace.variables,
            rows: answer)
        do {
            try await run(test, in: inner, facing: frontend)
            return nil
        } catch Stop.reported(_, let failure?) {
            if failure.problem is ValueProblem { throw Failure(failure.problem) }
            return failure.message
        }
    }
}
