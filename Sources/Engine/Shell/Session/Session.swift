import Endpoints
import Essentials
import Language
import ModuleKit
import Networking
import Platform

/// What lasts from one line to the next.
final class Session {
    let host: Host
    let registry: Registry
    let reporter: Reporter
    let keys: KeyStore
    let isInteractive: Bool
    var settings: Settings
    var workspace: Workspace
    var transcript: Transcript
    /// Worked out once for all the lines of a script. Whatever changes a key or a module forgets them.
    var routes: [RouteName: Route] = [:]
    /// The body of the last response, for `-o raw`.
    var lastBody: Data?
    /// The scripts that are being sourced, outermost first.
    var openScripts: [String] = []
    /// Files that a dry run would have written.
    var unwrittenFiles: Set<String> = []

    init(host: Host, settings: Settings, isInteractive: Bool) {
        self.host = host
        self.settings = settings
        self.isInteractive = isInteractive
        registry = Registry(host: host, pluginFolders: settings.pluginFolders)
        reporter = Reporter(host: host, color: settings.color)
        keys = KeyStore(host: host)
        workspace = Workspace(variables: settings.variables.mapValues(Workspace.Variable.text))
        transcript = Transcript(startingWith: settings)
    }

    /// Under a replay, relative dates count from the day of the recording.
    func today() -> Day {
        host.network.recording?.day(in: host.clock.zone) ?? Day(containing: host.clock.now, zone: host.clock.zone)
    }

    func keyMask(for typed: String) -> KeyMask {
        KeyMask(typed: typed, known: keys.everyKey(of: registry.knownModules))
    }

    func report(_ failure: Failure, on line: Line, origin: Origin) {
        reporter.report(failure, on: line, origin: origin, mask: keyMask(for: line.text))
    }
}

/// Where lines come from, which decides how an error names their place.
enum Origin: Equatable {
    case prompt
    case arguments
    case script(String)
}
