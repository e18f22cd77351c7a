import JSON
import ModuleKit
import Rows
import Runtime

/// A CSV file holds an array as its JSON, which comes back as one text. A verb that looks at elements would find none.
extension NamedPath {
    func warnOfArrayAsText(in rows: some Sequence<any Model>, to notices: Notices) {
        guard rows.contains(where: { $0.json[path: path].spellsArray }) else { return }
        notices.warn(
            "`\(path)` is an array written as text, as in CSV; `add NAME = json(nullif(NAME, ''))` makes it an array again"
        )
    }

    /// Looks only at the first row that has a value, for a verb that must be quick over many rows.
    func warnOfArrayAsText(sampling page: Results, to notices: Notices) {
        guard let sample = page.rows.first(where: { !$0.json[path: path].isEmpty }) else { return }
        warnOfArrayAsText(in: [sample], to: notices)
    }
}

extension JSON {
    fileprivate var spellsArray: Bool { kind == .string && JSON(container: plainText)?.kind == .array }
}
