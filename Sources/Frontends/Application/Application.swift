import Assistants
import Checker
import Console
import Curl
import Endpoints
import Essentials
import Failures
import Guide
import JSON
import Networking
import Platform
import Runtime
import Shell
import Text

/// One run of the program: reads the arguments, wires the parts together, and picks what to do.
package struct Application: Sendable {
    package var environment: [String: String]
    package var console: any Console
    package var clock: any WallClock
    package var wire: @Sendable (TransferLimits) -> any Transport

    package init(
        environment: [String: String], console: any Console = SystemConsole(), clock: any WallClock = SystemClock(),
        wire: @escaping @Sendable (TransferLimits) -> any Transport = CurlTransport.init
    ) {
        self.environment = environment
        self.console = console
        self.clock = clock
        self.wire = wire
    }

    /// The first thing that the program does.
    package static func setUpProcess() {
        Interrupts.install()
        CurlTransport.warmUp()
    }

    /// Runs on the main thread, which waits for the shell and takes the signals.
    package func main(arguments: [String]) -> Int32 {
        let start: PreparedRun
        do {
            start = try prepare(arguments: arguments)
        } catch {
            return report(error).code
        }
        if start.wantsPrompt { return finish(start, status: Prompt(start, application: self).run()).code }
        let status = Interrupts.wait(isLastWork: true) { [start] in await run(start) }
        if console.outputTerminal != nil, status == .success,
            Interrupts.wait({ [start] in await start.shell.takeWishToBrowse() })
        {
            let stages = Browsing(shell: start.shell, console: console).run { _ in }
            if !stages.isEmpty { console.writeError(stages.terminalSafe + "\n") }
        }
        return status.code
    }

    /// Runs anything but the prompt, for a caller that is already asynchronous.
    package func run(arguments: [String]) async -> ExitStatus {
        do { return await run(try prepare(arguments: arguments)) } catch { return report(error) }
    }

    package struct PreparedRun: Sendable {
        package let shell: Shell
        let host: HostSystem
        let launch: Launch
        let recorder: Recorder?
        let wantsPrompt: Bool
    }

    package func prepare(arguments: [String]) throws -> PreparedRun {
        let launch = try Launch(arguments: arguments, profile: Environment(environment)["APISH_PROFILE"])
        var settings = launch.settings
        if let missing = settings.start.pluginFolders.first(where: { !File($0).isFolder }) {
            throw Failure(SystemProblem.notAFolder(option: "--plugins", path: missing))
        }
        let source = try recording(for: settings).map(Network.Source.replay) ?? .live(wire)
        let sendsNothing = settings.isDryRun || settings.onlyChecks
        let recorder = try settings.start.recordFile.flatMap {
            sendsNothing ? nil : try Recorder(file: File($0), programVersion: Catalog.version)
        }
        let network = Network(
            source, recorder: recorder, directories: Directories(environment: environment), clock: clock)
        // The demo's answers are for each module's own address.
        let variables = environment.filter {
            !(settings.start.isDemo && $0.key.hasPrefix("APISH_") && $0.key.hasSuffix("_URL"))
        }
        let host = HostSystem(
            version: Catalog.version, environment: Environment(variables), clock: clock, network: network,
            modules: Catalog.modules, manifests: Catalog.manifests, requestExecutor: ThreadExecutor.shell)
        let hasTask =
            [
                settings.start.script, settings.start.scriptFile, settings.start.lineToComplete,
                settings.start.completionScript,
            ]
            .contains { $0 != nil }
        let wantsPrompt =
            !hasTask && launch.command == nil && !settings.start.wantsVersion && !settings.servesAssistants
            && console.isInputTerminal
        let hasOtherWork = launch.command != nil || settings.start.script != nil || settings.servesAssistants
        settings.start.isScriptOnStandardInput =
            !wantsPrompt && !hasOtherWork && settings.start.scriptFile ?? "-" == "-"
        return PreparedRun(
            shell: Shell(host: host, console: console, settings: settings, isInteractive: wantsPrompt), host: host,
            launch: launch,
            recorder: recorder, wantsPrompt: wantsPrompt)
    }

    private func run(_ start: PreparedRun) async -> ExitStatus {
        let settings = start.launch.settings
        do {
            if let text = try await answer(to: settings, shell: start.shell) {
                try console.write(Array(text.utf8))
                return .success
            }
            if settings.servesAssistants {
                let server = try AssistantServer(host: start.host, settings: settings) { [console] in
                    try? console.write($0)
                }
                await server.serve(.standardInput)
                return finish(start, status: .success)
            }
            if let command = start.launch.command { return finish(start, status: await start.shell.run(command)) }
            let (text, name) = try script(for: settings)
            return finish(start, status: await start.shell.run(script: text, named: name))
        } catch {
            return report(error)
        }
    }

    /// What the options that only ask something print.
    private func answer(to settings: Settings, shell: Shell) async throws -> String? {
        if settings.start.wantsVersion { return "apish \(Catalog.version)\n" }
        if let name = settings.start.completionScript {
            return Embedded.completionScripts[name].map { String(decoding: $0, as: UTF8.self) }
        }
        guard let line = settings.start.lineToComplete else { return nil }
        return await shell.completions(before: line).candidates.map { $0.prefix + $0.value + "\n" }.joined()
    }

    private func script(for settings: Settings) throws -> (text: String, name: String) {
        if let text = settings.start.script { return (text, "-c") }
        let file = settings.start.scriptFile.flatMap { $0 == "-" ? nil : File($0) }
        if let file { return (try file.text(), file.path) }
        guard let text = String(validating: try console.readAll(limit: File.defaultLimit), as: UTF8.self) else {
            throw FileError.notText(File("standard input"))
        }
        return (text, "stdin")
    }

    private func recording(for settings: Settings) throws -> Recording? {
        if settings.start.isDemo { return try Recording(har: JSON(parsing: Data(Embedded.demo))) }
        guard let file = settings.start.replayFile.map(File.init) else { return nil }
        do {
            return try Recording(har: JSON(parsing: file.text(limit: 1 << 30)), in: file.folder)
        } catch let error where !(error is FileError) {
            throw Failure(SystemProblem.notARecording(path: file.path, reason: "\(error)"))
        }
    }

    /// The recording is put in place whether the run failed or not.
    private func finish(_ start: PreparedRun, status: ExitStatus) -> ExitStatus {
        do {
            try start.recorder?.finish()
            return status
        } catch {
            let own = report(error)
            return status == .success ? own : status
        }
    }

    private func report(_ error: any Error) -> ExitStatus {
        let failure = Failure(wrapping: error)
        console.writeError(failure.plainReport)
        return failure.status
    }
}

/// The files in `Resources`, which are compiled into the program.
private enum Embedded {
    static var demo: [UInt8] { PackageResources.demo_har }
    static var completionScripts: [String: [UInt8]] {
        ["bash": PackageResources.apish_bash, "zsh": PackageResources.apish_zsh, "fish": PackageResources.apish_fish]
    }
}
