import ModuleKit

/// A word of the language that is no module. Checking, help, completion and the manual all read this one declaration.
struct Verb: Sendable {
    enum Action: Sendable {
        case run(@Sendable (Operands, Context) async throws -> Void)
        /// It is sent as a module's command is.
        case request(Command)
    }

    struct Traits: OptionSet {
        let rawValue: Int

        /// `name=value` is a plain word to it.
        static let takesOnlyWords: Traits = .init(rawValue: 1)
        /// It takes its words apart before it expands them.
        static let expandsItself: Traits = .init(rawValue: 2)
        /// Its words are a request.
        static let takesRequest: Traits = .init(rawValue: 4)
        /// When a dry run skips it, the results are unknown too.
        static let makesResults: Traits = .init(rawValue: 8)
        static let staysOutOfTranscript: Traits = .init(rawValue: 16)
        /// It changes a key or a module.
        static let changesRoutes: Traits = .init(rawValue: 32)
    }

    /// The verbs by theme, as `help` lists them.
    static let groups: [(title: String, verbs: [Verb])] = [
        ("Look", [.show, .fields, .open, .next, .image, .map, .chart]),
        ("Shape", [.where, .sort, .take, .unique, .count, .countBy, .each]),
        ("Refer back", [.back, .keep, .use, .let]),
        ("In and out", [.get, .load, .save]),
        ("Script", [.echo, .assert, .transcript, .source, .exit]),
        (
            "Set up",
            [
                .help, .modules, .commands, .set, .auth, .authSet, .authRemove, .quota, .plugin, .pluginImport,
                .pluginRemove,
            ]
        ),
    ]
    static let all: [Verb] = groups.flatMap(\.verbs)
    static let names: [String] = all.map(\.name)

    let name: String
    let summary: String
    var notes: String?
    /// Replaces the usage that the parameters would give.
    var usage: String?
    var parameters: [Parameter] = []
    /// The names of the options that it alone takes.
    var options: [String] = []
    var traits: Traits = []
    /// Whole lines. Those of one verb run in order under `--demo`.
    let examples: [String]
    /// Checks what the parameters' kinds cannot, before a script runs. It sees only the literal values.
    var check: @Sendable (Operands, inout ScriptCheck) throws -> Void = { _, _ in }
    let action: Action
}
