import Checker
import Console
import Failures
import Guide
import Language
import Runtime
import Verbs

/// One session at the user's terminal, from outside. Cancelling the task of a call is Ctrl-C.
package actor Shell {
    let session: Session
    private let reporter: any Reporter

    package init(host: HostSystem, console: any Console, settings: Settings, isInteractive: Bool = false) {
        let frontend = TerminalFrontend(
            console: console, host: host, color: settings.start.color, isInteractive: isInteractive)
        reporter = frontend.reporter
        session = Session(host: host, settings: settings, verbs: Verb.groups, frontend: frontend)
    }

    /// Checks a script, and then runs it unless the settings say only to check.
    package func run(script text: String, named name: String) async -> ExitStatus {
        await session.run(script: text, named: name).status
    }

    /// Runs one command from the program's arguments.
    package func run(_ line: Line) async -> ExitStatus { await session.run(line).status }

    /// Runs what was typed at the prompt. Returns a status only if the shell should end.
    package func run(typed text: String) async -> ExitStatus? {
        session.refresh()
        let outcome = await session.run(text, from: .prompt, isWholeSession: false)
        return outcome.endsSession ? outcome.status : nil
    }

    /// What was typed, or if that is another tool's spelling of one clear thing, apish's, which it shows.
    package func corrected(_ text: String) -> String {
        guard let correction = session.correction(of: text) else { return text }
        reporter.verbatim("→ " + withoutKeys(correction))
        return correction
    }

    package func highlights(in line: String) -> [Highlight] { session.vocabulary.highlights(in: line) }

    package var rowCount: Int? { session.workspace.rowCount }

    package var profile: String? { session.settings.profile }

    package func completions(before cursor: String) -> Completions { session.completions(before: cursor) }

    /// A typed line as history may keep it.
    package func withoutKeys(_ text: String) -> String { session.keyMask(for: text).hide(in: text) }
}
