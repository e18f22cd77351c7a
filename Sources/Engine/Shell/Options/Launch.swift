import Language

/// The program's arguments: the settings of the session, and any one command.
package struct Launch: Sendable {
    package private(set) var settings: Settings = .init()
    package private(set) var command: Line?

    package init(arguments: [String]) throws {
        var line = Line(arguments: arguments)
        let scan = OptionScan(line.stages.first?.words ?? [])
        if let failure = scan.failure { throw failure }
        let own = scan.uses.filter(\.belongsToCommand)
        let general = scan.uses.filter { !$0.belongsToCommand }
        for use in general { try use.apply(to: &settings) { $0.literal ?? "" } }
        let hasScript = settings.script != nil || settings.scriptFile != nil
        let wantsHelp = own.contains { $0.option.name == Option.help.name }
        guard settings.script == nil || settings.scriptFile == nil else {
            throw Failure.mistake("give -c or -f, not both")
        }
        guard settings.replayFile == nil || !settings.isDemo else {
            throw Failure.mistake("give --replay or --demo, not both")
        }
        if scan.words.isEmpty, !wantsHelp {
            guard own.isEmpty, scan.tail.count <= 1 else {
                let name = own.first?.option.spelling ?? "--"
                throw Failure.mistake("\(name) belongs beside one command; in a script, put it on that command's line")
            }
            return
        }
        guard !hasScript || wantsHelp else {
            throw Failure.mistake("give a command or a script, not both; --var NAME=VALUE passes a value to a script")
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
