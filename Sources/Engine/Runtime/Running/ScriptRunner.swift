import Checker
import Failures
import Language
import Platform
import Registry

package struct ScriptOutcome {
    package var status: ExitStatus = .success
    /// Set by `exit`, and when the reader of the output has gone.
    package var endsSession: Bool = false
    var hasLostReader: Bool = false
    /// Whether a line changed something outside.
    var hasMadeLastingChange: Bool = false
}

/// Plans lines, then runs the plans in order.
struct ScriptRunner {
    let session: Session
    let origin: Origin
    /// Whether nothing runs after these lines, so that results need be kept only for them.
    let isWholeSession: Bool

    /// The lines after one that changes the names are planned again, since a new module may change how they read.
    func run(_ lines: some Sequence<Planner.ParsedLine>) async -> ScriptOutcome {
        var outcome = ScriptOutcome()
        var lastRun = 0
        repeat {
            guard let plan = plan(lines.lazy.drop { [lastRun] in $0.line.number <= lastRun }) else {
                if outcome.status == .success { outcome.status = .mistake }
                return outcome
            }
            guard !session.settings.onlyChecks else {
                if plan.isSuspended { note("After `plugin import` or `source`, only the syntax could be checked.") }
                return outcome
            }
            guard let number = await run(plan, updating: &outcome) else { return outcome }
            lastRun = number
        } while true
    }

    /// Returns the number of the line after which a new plan is needed, if the script goes on.
    private func run(_ plan: ScriptPlan, updating outcome: inout ScriptOutcome) async -> Int? {
        // A script that never goes back need not hold on to old results.
        let steps = isWholeSession && !plan.usesBack && !plan.isSuspended ? 0 : Workspace.historySteps
        let namesBefore = session.vocabulary.modules.revision
        for (position, line) in plan.lines.enumerated() {
            let upcoming = plan.lines.dropFirst(position + 1).first?.line
            let isFinal = isWholeSession && upcoming == nil && !plan.isSuspended
            let result = await LineRunner.run(line, in: session, origin: origin, isFinal: isFinal)
            session.workspace.trimHistory(to: steps)

            outcome.hasMadeLastingChange = outcome.hasMadeLastingChange || result.hasMadeLastingChange
            if outcome.status == .success || result.status == .interrupted { outcome.status = result.status }
            if let ending = result.ending {
                end(&outcome, by: ending, before: upcoming)
                return nil
            }
            guard result.status == .success || (result.keepsGoing && result.status != .interrupted) else { return nil }
            if session.vocabulary.modules.revision != namesBefore { return line.line.number }
        }
        return plan.isSuspended ? plan.lines.last?.line.number : nil
    }

    /// Reports the mistakes and returns `nil`, if there are any.
    private func plan(_ lines: some Sequence<Planner.ParsedLine>) -> ScriptPlan? {
        let environment = session.host.environment
        let surroundings = Planner.Surroundings(
            vocabulary: session.vocabulary, verbs: session.verbs, router: session.router, settings: session.settings,
            calendar: session.host.calendar, scope: session.workspace
        ) { try? environment.file(named: $0).text() }
        let plan = Planner.plan(lines, from: origin, in: surroundings)
        for mistake in plan.mistakes { session.report(mistake.failure, on: mistake.line, origin: mistake.origin) }
        return plan.mistakes.isEmpty ? plan : nil
    }

    private func end(_ outcome: inout ScriptOutcome, by stop: Stop, before unrun: Line?) {
        outcome.endsSession = true
        if case .exit(let status) = stop, status != .success { outcome.status = status }
        guard case .outputClosed = stop else { return }
        outcome.hasLostReader = true
        if let unrun { session.frontend.reporter.warn(RunProblem.linesDidNotRun(from: unrun.number)) }
    }

    private func note(_ text: String) { if !session.settings.isQuiet { session.frontend.reporter.note(text) } }
}
