import Language

/// Checks lines, then runs them in order.
struct ScriptRun {
    struct Outcome {
        var status: ExitStatus = .success
        var endsSession: Bool = false
    }

    /// How deep `source` may nest.
    static let depthLimit: Int = 32

    let session: Session
    let origin: Origin
    /// Whether nothing runs after these lines, so that results need be kept only for them.
    let isWholeSession: Bool

    func run(_ text: String) async -> Outcome { await run(Script(text)) }

    func run<Lines: Sequence<(line: Line, error: SyntaxError?)>>(_ lines: Lines) async -> Outcome {
        var check = ScriptCheck(session: session)
        check.check(lines, origin: origin)
        guard check.mistakes == 0 else { return Outcome(status: .mistake) }
        guard !session.settings.onlyChecks else {
            if check.isSuspended {
                session.reporter.note("After `plugin import` or `source`, only the syntax could be checked.")
            }
            return Outcome()
        }
        // A script that never goes back need not hold on to old results.
        let steps = isWholeSession && !check.usesBack && !check.isSuspended ? 0 : Workspace.historySteps
        var outcome = Outcome()
        var rest = lines.makeIterator()
        var upcoming = rest.next()
        while let line = upcoming?.line {
            let following = rest
            upcoming = rest.next()
            let context = Context(
                session: session, line: line, origin: origin, isFinal: isWholeSession && upcoming == nil)
            let status = await context.run(checked: check.calls[line.number])
            session.workspace.trimHistory(to: steps)
            if outcome.status == .success || status == .interrupted { outcome.status = status }
            if let requested = context.requestedExit {
                return Outcome(status: requested == .success ? outcome.status : requested, endsSession: true)
            }
            if status == .interrupted || (status != .success && !context.settings.keepsGoing) { break }
            if context.changedNames, check.isSuspended {
                check = ScriptCheck(session: session)
                check.check(IteratorSequence(following), origin: origin)
                guard check.mistakes == 0 else {
                    return Outcome(status: outcome.status == .success ? .mistake : outcome.status)
                }
            }
        }
        return outcome
    }
}
