import Failures
import Language
import ModuleKit

/// The program's arguments: the settings of the session, and any one command.
package struct Launch: Sendable {
    package private(set) var settings: Settings = .init()
    package private(set) var command: Line?

    /// - Parameter profile: The value of `APISH_PROFILE`, which `--profile` overrides.
    package init(arguments: [String], profile: String? = nil) throws {
        settings.profile = profile == "default" ? nil : profile
        var line = Line(arguments: arguments)
        let scan = OptionScan(line.stages.first?.words ?? [])
        if let failure = scan.failure { throw failure }
        let own = scan.uses.filter(\.belongsToCommand)
        let general = scan.uses.filter { !$0.belongsToCommand }
        for use in general { try use.apply(to: &settings) { $0.literal ?? "" } }
        guard settings.servesAssistants || (settings.start.servedModules == nil && !settings.allowsWrites) else {
            throw InvalidArgument("--modules and --allow-writes go with --mcp")
        }
        let hasScript = settings.start.script != nil || settings.start.scriptFile != nil
        let wantsHelp = own.contains { $0.option.name == Option.help.name }
        guard settings.start.script == nil || settings.start.scriptFile == nil else {
            throw Failure(UsageProblem.eitherOr("-c", "-f"))
        }
        guard settings.start.replayFile == nil || !settings.start.isDemo else {
            throw Failure(UsageProblem.eitherOr("--replay", "--demo"))
        }
        guard !settings.servesAssistants || (!hasScript && scan.words.isEmpty) else {
            throw Failure(UsageProblem.eitherOr("--mcp", "a command or a script"))
        }
        if scan.words.isEmpty, !wantsHelp {
            guard own.isEmpty, scan.tail.count <= 1 else {
                let name = own.first?.option.spelling ?? "--"
                throw Failure(UsageProblem.optionNeedsCommand(name))
            }
            return
        }
        if settings.start.scriptFile != nil {
            line.stages = [.words(scan.words + own.flatMap(\.source) + scan.tail)]
            settings.start.scriptArguments = line
            return
        }
        guard !hasScript || wantsHelp else {
            throw Failure(UsageProblem.commandAndScript)
        }
        line.stages = [.words(scan.words + own.flatMap(\.source) + scan.tail)]
        command = line
    }
}

extension OptionScan.Use {
    fileprivate var belongsToCommand: Bool {
        [.request, .verb].contains(option.scope) || option.name == Option.help.name
    }
}
