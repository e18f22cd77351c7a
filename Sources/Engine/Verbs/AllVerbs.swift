import Registry
import Rows
import Runtime

extension Verb {
    /// The verbs by theme, as `help` lists them. A new verb is its own file, and its name here.
    package static let groups: [Group] = [
        ("Look", [.browse, .show, .fields, .diff, .chart, .next, .open, .image, .map, .copy]),
        ("Shape", [.where, .grep, .sort, .take, .skip, .last, .unique, .flatten, .batch, .add, .sql]),
        ("Total", [.count, .countBy, .sum, .mean, .median, .minimum, .maximum, .stats]),
        ("Combine", [.each, .join, .append]),
        ("Refer back", [.back, .keep, .use, .let]),
        ("Request", [.get, .head, .post, .put, .patch, .delete, .graphQL, .curl]),
        ("In and out", [.load, .save, .new, .sync, .range, .to, .through]),
        ("Script", [.define, .param, .echo, .assert, .transcript, .source, .exit]),
        (
            "Set up",
            [
                .help, .modules, .commands, .set, .auth, .authSet, .authLogin, .authRemove, .quota, .plugin,
                .pluginImport,
                .pluginRemove,
            ]
        ),
    ]
}
