import Language
import ModuleKit

/// One session, from outside. Cancelling the task of a call is Ctrl-C.
package actor Shell {
    let session: Session

    package init(host: Host, settings: Settings, isInteractive: Bool = false) {
        session = Session(host: host, settings: settings, isInteractive: isInteractive)
    }

    /// Checks a script, and then runs it unless the settings say only to check.
    package func run(script text: String, named name: String) async -> ExitStatus {
        await ScriptRun(session: session, origin: .script(name), isWholeSession: true).run(text).status
    }

    /// Runs one command from the program's arguments.
    package func run(_ line: Line) async -> ExitStatus {
        await ScriptRun(session: session, origin: .arguments, isWholeSession: true).run([(line, nil)]).status
    }

    /// Runs what was typed at the prompt. Returns a status only if the shell should end.
    package func run(typed text: String) async -> ExitStatus? {
        // Another process may have stored a key or a manifest since the last line.
        session.routes = [:]
        session.registry.refresh()
        let outcome = await ScriptRun(session: session, origin: .prompt, isWholeSession: false).run(text)
        return outcome.endsSession ? outcome.status : nil
    }

    package func completions(before cursor: String) -> Completions {
        Completer(session: session, before: cursor).completions
    }

    /// A typed line as history may keep it.
    package func withoutKeys(_ text: String) -> String { session.keyMask(for: text).hide(in: text) }
}
