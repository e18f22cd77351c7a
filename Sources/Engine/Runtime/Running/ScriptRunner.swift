import Checker
import Failures
import Language
import Platform

package struct ScriptOutcome {
    package var status: ExitStatus = .success
    /// Set by `exit`, and when the reader of the output has gone.
    package var endsSession: Bool = false
    var hasLostReader: Bool = false
}

/// Checks lines, then runs them in order.
struct ScriptRunner {
    typealias ParsedLine = (line: Line, error: SyntaxError?)

    let session: Session
    let origin: Origin
    /// Whether nothing runs after these lines, so that results need be kept only for them.
    let isWholeSession: Bool

    func run(_ lines: some Sequence<ParsedLine>) async -> ScriptOutcome {
        guard let findings = check(lines) else { return ScriptOutcome(status: .mistake) }
        guard !session.settings.onlyChecks else {
            if findings.isSuspended { note("After `plugin import` or `source`, only the syntax could be checked.") }
            return ScriptOutcome()
        }
        guard let parsed = findings.lines else { return await run(lines, after: findings) }
        return await run(parsed.map { ($0, nil) }, after: findings)
    }

    /// Runs lines that have passed the check. After a line that changes the names, it checks the rest again.
    private func run(_ lines: some Sequence<ParsedLine>, after firstFindings: ScriptCheck.Findings) async
        -> ScriptOutcome
    {
        var findings = firstFindings
        // A script that never goes back need not hold on to old results.
        let steps = isWholeSession && !findings.usesBack && !findings.isSuspended ? 0 : Workspace.historySteps
        var outcome = ScriptOutcome()
        var rest = lines.makeIterator()
        var upcoming = rest.next()

        while let line = upcoming?.line {
            let afterLine = rest
            upcoming = rest.next()
            let runner = LineRunner(session: session, line: line, origin: origin)
            runner.isFinal = isWholeSession && upcoming == nil

            let status = await runner.run(checked: findings.calls[line.number])
            session.workspace.trimHistory(to: steps)
            if outcome.status == .success || status == .interrupted { outcome.status = status }
            if let ending = runner.ending { return end(outcome, by: ending, before: upcoming?.line) }
            if status == .interrupted || (status != .success && !runner.settings.keepsGoing) { break }
            guard runner.mayHaveChangedNames, findings.isSuspended else { continue }
            // A new module may also change how the lines below are parsed.
            guard let later = check(IteratorSequence(afterLine)) else {
                return ScriptOutcome(status: outcome.status == .success ? .mistake : outcome.status)
            }
            findings = later
            rest = afterLine
            upcoming = rest.next()
        }
        return outcome
    }

    /// Reports the mistakes and returns `nil`, if there are any.
    private func check(_ lines: some Sequence<ParsedLine>) -> ScriptCheck.Findings? {
        let environment = session.host.environment
        let surroundings = ScriptCheck.Surroundings(
            vocabulary: session.vocabulary, router: session.router, settings: session.settings,
            calendar: session.host.calendar, variables: session.workspace.variables
        ) { try? environment.file(named: $0).text() }
        let findings = ScriptCheck.run(on: lines, from: origin, in: surroundings)
        for mistake in findings.mistakes { session.report(mistake.failure, on: mistake.line, origin: mistake.origin) }
        return findings.mistakes.isEmpty ? findings : nil
    }

    private func end(_ outcome: ScriptOutcome, by stop: Stop, before unrun: Line?) -> ScriptOutcome {
        var ended = ScriptOutcome(status: outcome.status, endsSession: true)
        if case .exit(let status) = stop, status != .success { ended.status = status }
        guard case .outputClosed = stop else { return ended }
        ended.hasLostReader = true
        if let unrun {
            session.frontend.reporter.warn(
                "the reader of the output has gone, so the lines from \(unrun.number) on did not run")
        }
        return ended
    }

    private func note(_ text: String) { if !session.settings.isQuiet { session.frontend.reporter.note(text) } }
}
