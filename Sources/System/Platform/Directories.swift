import Essentials

/// apish's folders under the XDG base directories. macOS uses the same ones, as most command-line tools there do.
package struct Directories: Sendable {
    package let config: String
    package let data: String
    package let state: String
    package let cache: String

    package init(environment: [String: String]) {
        func folder(_ variable: String, _ fallback: String) -> String {
            // The specification says to ignore a relative path.
            let base = environment[variable].flatMap { $0.hasPrefix("/") ? $0 : nil }
            return (base ?? (environment["HOME"] ?? URL.homeDirectory.path) + "/" + fallback) + "/apish"
        }
        config = folder("XDG_CONFIG_HOME", ".config")
        data = folder("XDG_DATA_HOME", ".local/share")
        state = folder("XDG_STATE_HOME", ".local/state")
        cache = folder("XDG_CACHE_HOME", ".cache")
    }
}
