import Checker
import Endpoints
import Essentials
import Failures
import ModuleKit
import Networking
import Platform
import Registry
import Rows

/// What a line can do outside the program.
package enum Effect: Sendable {
    case sendRead, sendWrite, readFile, writeFile, startProgram
}

/// Which effects are allowed. They follow from how apish was started, and a line can only narrow them.
package struct Permissions: Sendable {
    package let isDryRun: Bool

    /// The effects that an assistant may not have. `ScriptCheck` refuses them first; this catches a wrongly declared verb.
    private let forbidden: [Effect]

    init(launch: Settings, line: Settings) {
        isDryRun = launch.isDryRun || line.isDryRun
        forbidden =
            launch.servesAssistants
            ? [.readFile, .writeFile, .startProgram] + (launch.allowsWrites ? [] : [.sendWrite]) : []
    }

    func require(_ effect: Effect) throws {
        guard !forbidden.contains(effect) else { throw Failure(UsageProblem.closedToAssistants("what this line does")) }
        if isDryRun, effect != .readFile { throw Stop.skipped }
    }
}

/// The one way out of the program. Whatever sends a request, writes a file or starts a program has to ask here.
package struct Gate {
    package static let dryRunStaysWarning: String = "apish was started as a dry run, and stays one"

    let line: LineRunner

    package var permissions: Permissions { Permissions(launch: session.launchSettings, line: line.settings) }
    package var environment: Environment { session.host.environment }
    package var requester: Requester { Requester(line: line) }
    /// The terminal that output goes to, if there is one.
    package var terminal: Terminal? { session.frontend.console?.terminal }

    private var session: Session { line.session }

    /// Ends the stage, unless the effect is allowed.
    package func require(_ effect: Effect) throws { try permissions.require(effect) }

    package func fileToRead(named name: String) throws -> File {
        try require(.readFile)
        let file = environment.file(named: name)
        if permissions.isDryRun, session.unwrittenFiles.contains(file.path) { throw Stop.skipped }
        return file
    }

    package func fileToWrite(named name: String) throws -> File {
        let file = environment.file(named: name)
        if permissions.isDryRun { session.unwrittenFiles.insert(file.path) }
        try require(.writeFile)
        return file
    }

    /// All of standard input. It is read once, and is then the same for every stage that asks.
    package func standardInput() throws -> Data {
        try require(.readFile)
        guard !session.launchSettings.start.isScriptOnStandardInput else {
            throw InvalidArgument("standard input holds the script; give that with -c or -f FILE instead")
        }
        let data = try session.standardInput ?? session.frontend.console?.readAll(limit: line.settings.maximumBody)
        session.standardInput = data
        return data ?? Data()
    }

    /// Asks at the terminal without echo, or reads a line from a pipe.
    package func readSecret(asking question: String, after advice: String? = nil) throws -> String {
        guard let console = session.frontend.console else { return "" }
        guard console.isInputTerminal else { return console.readLine() ?? "" }
        if let advice { line.notices.note(advice) }
        return try console.ask(question, echoing: false)
    }

    /// A line that has been typed at the terminal by now. It does not wait for one.
    package func lineIfTyped() -> String? {
        var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
        guard let console = session.frontend.console, console.isInputTerminal, poll(&input, 1, 0) > 0 else {
            return nil
        }
        return console.readLine()
    }

    /// The way to an account's provider of tokens.
    package func wireToProvider(of account: Account) throws -> any Transport {
        try require(.sendWrite)
        try require(.writeFile)
        var limits = TransferLimits()
        limits.timeout = line.settings.timeout
        limits.connection = requester.fetching.fetcher.connection(for: account)
        guard let wire = session.host.network.wire(forProviderOf: limits) else {
            throw Failure(SignInProblem.noProviderInReplay)
        }
        return wire
    }

    /// Runs a program to its end. One that Ctrl-C ended has interrupted the line.
    package func run(_ program: Program) throws -> (status: Int32, output: Data) {
        try require(.startProgram)
        guard let result = try session.frontend.console?.run(program) else { throw Stop.skipped }
        if result.status == 128 + SIGINT { throw CancellationError() }
        return result
    }

    /// Puts off an effect until every stage of the line has succeeded.
    package func afterSuccess(_ step: @escaping () async throws -> Void) { line.onSuccess.append(step) }

    /// Says that the line changed something outside, so that a transcript keeps it only as a comment.
    package func noteLastingChange() {
        line.memory.trace.writes = true
        session.transcript.sourcedScriptWrote = true
    }

    /// Says that there may be modules now that the check of the script could not know.
    package func noteNewNames() { line.mayHaveChangedNames = true }

    /// Runs a script in this session, as `source` does.
    package func runScript(named name: Operand, keepingSettings: Bool) async throws {
        let file = try fileToRead(named: name.text)
        let identity = file.resolvingLinks.path
        guard !session.openScripts.contains(identity), session.openScripts.count < ScriptCheck.depthLimit else {
            throw Failure(
                SystemProblem.sourcesItself(path: file.path, depthLimit: ScriptCheck.depthLimit), at: name.span)
        }
        let text = try file.text()
        let settingsBefore = exchange(&session.settings, with: line.settings)
        session.transcript.sourcedScriptWrote = false
        session.openScripts.append(identity)
        let outcome = await session.run(text, from: .script(file.path), isWholeSession: false)
        session.openScripts.removeLast()
        if !keepingSettings { session.settings = settingsBefore }
        line.memory.commit()
        line.memory.trace.writes = session.transcript.sourcedScriptWrote
        noteNewNames()
        if outcome.endsSession { throw outcome.hasLostReader ? Stop.outputClosed : Stop.exit(outcome.status) }
        if outcome.status != .success { throw Stop.reported(outcome.status) }
    }
}
