import Runtime

extension Verb {
    /// The verbs by theme, as `help` lists them. A new verb is its own file, and its name here.
    package static let groups: [(title: String, verbs: [Verb])] = [
        ("Look", [.show, .fields, .open, .next, .image, .map, .chart]),
        ("Shape", [.where, .sort, .take, .unique]),
        ("Total", [.count, .countBy]),
        ("Combine", [.each]),
        ("Refer back", [.back, .keep, .use, .let]),
        ("Request", [.get]),
        ("In and out", [.load, .save, .to]),
        ("Script", [.echo, .assert, .transcript, .source, .exit]),
        (
            "Set up",
            [
                .help, .modules, .commands, .set, .auth, .authSet, .authRemove, .quota, .plugin, .pluginImport,
                .pluginRemove,
            ]
        ),
    ]
}
