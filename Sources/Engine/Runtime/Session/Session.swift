import Checker
import Essentials
import Failures
import Guide
import Language
import Manifests
import Platform
import Registry

/// What lasts from one line to the next.
package final class Session {
    package let host: Host
    package let vocabulary: Vocabulary
    package let router: Router
    package let workspace: Workspace
    /// What apish was started with. No line can change these.
    package let launchSettings: Settings
    package var settings: Settings
    package internal(set) var transcript: Transcript

    let frontend: any Frontend
    /// What each verb does, by its name.
    let actions: [String: Verb.Action]
    /// The body of the last response, for `-o raw`.
    var lastBody: Data?
    /// Standard input, once it has been read, so that every request of `each` can send it.
    var standardInput: Data?
    /// The scripts that are being sourced, outermost first.
    var openScripts: [String] = []
    /// Files that a dry run would have written.
    var unwrittenFiles: Set<String> = []

    package init(host: Host, settings: Settings, verbs: [Verb.Group], frontend: any Frontend) {
        self.host = host
        self.settings = settings
        self.frontend = frontend
        launchSettings = settings
        actions = Dictionary(verbs.flatMap(\.verbs).map { ($0.signature.name, $0.action) }) { first, _ in first }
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

    package var accounts: Accounts { router.accounts }
    package var isInteractive: Bool { frontend.isInteractive }

    /// Checks a script, and then runs it unless the settings say only to check.
    ///
    /// - Parameter isWholeSession: Whether nothing runs after it, so that its last line need keep no results.
    package func run(_ text: String, from origin: Origin, isWholeSession: Bool) async -> ScriptOutcome {
        await ScriptRunner(session: self, origin: origin, isWholeSession: isWholeSession).run(vocabulary.script(text))
    }

    /// Runs one command from the program's arguments.
    package func run(_ line: Line) async -> ScriptOutcome {
        await ScriptRunner(session: self, origin: .arguments, isWholeSession: true).run([(line, nil)])
    }

    /// Notices the keys and manifests that other processes have stored.
    package func refresh() {
        router.forgetRoutes()
        vocabulary.modules.refresh()
    }

    package func completions(before cursor: String) -> Completions {
        let surroundings = Completer.Surroundings(
            vocabulary: vocabulary, environment: host.environment, results: workspace.results,
            kept: workspace.keptResults,
            variables: workspace.variables.keys.sorted() + ScriptCheck.builtInVariables,
            profiles: accounts.profileNames, isAtPrompt: isInteractive)
        return Completer(before: cursor, in: surroundings).completions
    }

    package func keyMask(for typed: String) -> KeyMask {
        KeyMask(typed: typed, known: accounts.everySecret(of: vocabulary.modules.known))
    }

    func report(_ failure: Failure, on line: Line, origin: Origin) {
        frontend.reporter.report(failure, on: line, origin: origin, mask: keyMask(for: line.text))
    }
}
