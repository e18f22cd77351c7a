import Checker
import Essentials
import Failures
import Guide
import JSON
import Language
import Manifests
import ModuleKit
import Platform
import Registry
import Rows
import Text
import Values

/// What lasts from one line to the next.
package final class Session {
    package let host: HostSystem
    package let vocabulary: Vocabulary
    package let router: Router
    package let workspace: Workspace
    /// What apish was started with. No line can change these.
    package let launchSettings: Settings
    package var settings: Settings
    package internal(set) var transcript: Transcript

    private(set) var frontend: any Frontend
    /// By name.
    let verbs: [String: Verb]
    let outside: Effects.Shared

    /// The scripts that are being sourced, outermost first.
    private(set) var openScripts: [String] = []

    package init(host: HostSystem, settings: Settings, verbs: [Verb.Group], frontend: any Frontend) {
        self.host = host
        self.settings = settings
        self.frontend = frontend
        launchSettings = settings
        outside = Effects.Shared()
        self.verbs = Dictionary(verbs.flatMap(\.verbs).map { ($0.signature.name, $0) }) { first, _ in first }
        let plugins = PluginLibrary(
            directories: host.environment.directories, extraFolders: settings.start.pluginFolders.map(File.init),
            bundled: host.manifests, programVersion: host.version)
        let catalog = ModuleCatalog(builtIn: host.modules, plugins: plugins, only: settings.start.servedModules)
        vocabulary = Vocabulary(
            modules: catalog,
            verbGroups: verbs.map { ($0.title, $0.verbs.map(\.signature)) })
        let accounts = Accounts(environment: host.environment) { catalog.installedNames }
        router = Router(environment: host.environment, accounts: accounts, programVersion: host.version)
        workspace = Workspace(variables: settings.start.variables)
        transcript = Transcript(startingWith: settings)
    }

    /// For lines that run within a stage, with results and variables of their own.
    init(
        within outer: Session, settings: Settings, frontend: any Frontend, variables: [String: Workspace.Variable],
        rows: Batch?
    ) {
        (host, vocabulary, router, verbs, launchSettings) = (
            outer.host, outer.vocabulary, outer.router, outer.verbs, outer.launchSettings
        )
        (self.settings, self.frontend, outside) = (settings, frontend, outer.outside)
        transcript = Transcript(startingWith: settings)
        workspace = Workspace(variables: [:])
        (workspace.variables, workspace.results) = (variables, rows)
    }

    package var accounts: Accounts { router.accounts }
    package var isInteractive: Bool { frontend.isInteractive }

    /// Checks a script, and then runs it unless the settings say only to check.
    ///
    /// - Parameter isWholeSession: Whether nothing runs after it, so that its last line need keep no results.
    package func run(_ text: String, from origin: Origin, isWholeSession: Bool) async -> ScriptOutcome {
        await ScriptRunner(session: self, origin: origin, isWholeSession: isWholeSession).run(vocabulary.script(text))
    }

    /// Runs a line as the prompt would, for another front end.
    package func run(_ line: String, facing other: any Frontend) async -> ScriptOutcome {
        let usual = exchange(&frontend, with: other)
        defer { frontend = usual }
        return await run(line, from: .prompt, isWholeSession: false)
    }

    package var console: (any UserConsole)? { frontend.console }

    package func takeWishToBrowse() -> Bool { exchange(&outside.wantsBrowser, with: false) }

    /// The line in apish's spelling, if it is from another tool and can mean only one thing. No correction sends a write.
    package func correction(of line: String) -> String? {
        guard let correction = Correction(line, vocabulary: vocabulary), correction.isCertain,
            !sortsByColumnNamedBy(line),
            let parsed = vocabulary.script(correction.text).first(where: { $0.error == nil }),
            let calls = try? Call.calls(of: parsed.line, vocabulary: vocabulary),
            calls.map({ $0.inner ?? $0 }).allSatisfy({ !$0.isRequest || $0.onlyReads })
        else { return nil }
        return correction.text
    }

    /// Hacker News calls its author `by`.
    private func sortsByColumnNamedBy(_ line: String) -> Bool {
        guard line.contains("sort by ") else { return false }
        let commands = vocabulary.script(line).flatMap(\.line.stages).compactMap {
            try? Call($0, vocabulary: vocabulary).request?.command
        }
        return commands.last.map { $0.columns.contains("by") }
            ?? (workspace.current.stored?.newest.knownPath("by") != nil)
    }

    /// Runs one command from the program's arguments.
    package func run(_ line: Line) async -> ScriptOutcome {
        await ScriptRunner(session: self, origin: .arguments, isWholeSession: true).run([(line, nil)])
    }

    /// Runs a script's file in this session, under a line's settings.
    func source(_ file: File, at span: Span?, settings lineSettings: Settings, keepingSettings: Bool) async throws
        -> ScriptOutcome
    {
        let identity = file.resolvingLinks.path
        guard !openScripts.contains(identity), openScripts.count < Planner.depthLimit else {
            throw Failure(SystemProblem.sourcesItself(path: file.path, depthLimit: Planner.depthLimit), at: span)
        }
        let text = try file.text()
        let settingsBefore = exchange(&settings, with: lineSettings)
        openScripts.append(identity)
        defer {
            openScripts.removeLast()
            if !keepingSettings { settings = settingsBefore }
        }
        return await run(text, from: .script(file.path), isWholeSession: false)
    }

    /// Puts back a dry run that apish was started with, and in a script any `--dry-writes`. Returns whether either was lifted.
    package func keepDryRun(in changed: inout Settings) -> Bool {
        var binding = launchSettings
        binding.skipsWrites = binding.skipsWrites || (settings.skipsWrites && !isInteractive)
        return changed.keepDryRun(of: binding)
    }

    /// Notices the keys and manifests that other processes have stored.
    package func refresh() {
        router.forgetRoutes()
        vocabulary.refresh()
    }

    package func completions(before cursor: String) -> Completions {
        let surroundings = Completer.Surroundings(
            vocabulary: vocabulary, environment: host.environment, results: workspace.results,
            kept: workspace.keptResults,
            variables: workspace.variables.keys.sorted() + Planner.builtInVariables,
            profiles: accounts.profileNames, isAtPrompt: isInteractive)
        return Completer(before: cursor, in: surroundings).completions
    }

    package func keyMask(for typed: String) -> KeyMask {
        KeyMask(typed: typed, known: accounts.everySecret(of: vocabulary.modules.known))
    }

    /// A mistake in a line that shows a habit of another tool gets apish's spelling as its suggestion.
    func report(_ failure: Failure, on line: Line, origin: Origin) {
        var failure = failure
        if failure.status == .mistake, origin != .arguments,
            let correction = Correction(line.text, vocabulary: vocabulary)
        {
            failure.suggestion = correction.stage
        }
        frontend.reporter.report(failure, on: line, origin: origin, mask: keyMask(for: line.text))
    }
}
