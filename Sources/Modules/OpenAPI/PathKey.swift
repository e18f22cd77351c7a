import Essentials
import Manifests
import ModuleKit
import Text

/// A key under `paths`, without the dialects that frameworks have added to OpenAPI's plain `{name}`.
struct PathKey {
    /// As a manifest writes it, with any fixed query.
    let path: String
    /// The names in the path's holes, in order, each once.
    let holes: [String]
    /// For `?q={text}`, the name that is sent, by that of its hole.
    let queryNames: [String: String]

    /// A parameter among `spanning` may hold slashes.
    init(_ key: String, spanning: Set<String>) {
        // Some descriptions tell operations on one path apart by a fragment, or spell out a query as `{?a,b}`.
        let bare = String(key.prefix { $0 != "#" }).components(separatedBy: "{?")[0]
        let plain = Template(bare).filled { hole in
            // `{+name}`, `{name+}`, `{name=projects/*}`, `{name:[0-9]+}` and `{name?}`.
            let name = String(hole.drop { $0 == "+" || $0 == "*" }.prefix { !"+*=:?".contains($0) })
            let spans =
                ["+", "*"].contains(hole.first) || ["\(name)+", "\(name)*"].contains(hole) || hole.contains("=")
            return "{\(spans || spanning.contains(name) ? "+" : "")\(name)}"
        }
        let parts = (plain ?? bare).split(separator: "?", maxSplits: 1, omittingEmptySubsequences: false)
        let items = parts.dropFirst().flatMap { $0.split(separator: "&") }.map(String.init)
        let fixed = items.filter { !$0.contains("{") }
        path = (parts[0].isEmpty ? "/" : parts[0]) + (fixed.isEmpty ? "" : "?" + fixed.joined(separator: "&"))
        holes = Template(String(parts[0])).names.distinct()
        let names = items.flatMap { item in Template(item).names.map { ($0, String(item.prefix { $0 != "=" })) } }
        queryNames = Dictionary(names) { first, _ in first }
    }
}
