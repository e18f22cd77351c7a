import Endpoints
import JSON
import ModuleKit
import Platform
import Text
import YAML

/// `config.yaml`: what the user sets for modules, always or under a profile.
package struct Configuration: Sendable {
    package struct ModuleSettings: Sendable {
        package var base: String?
        /// The variable that holds the key.
        package var variable: String?
        /// A shell command that prints the key.
        package var keyCommand: String?
        package var headers: Headers = [:]
        /// Empty for `off`.
        package var rates: [Rate]?
        package var jobs: Int?
        package var oauth: OAuthSettings?
        /// The files of a connection, by the names of their options.
        package var files: [String: String] = [:]

        package init() {}
    }

    package static let version: Int = 1
    package static let fileKeys: [String] = ["cacert", "cert", "cert-key", "unix-socket"]
    package static let moduleKeys: [String] =
        ["base", "env", "key-command", "headers", "rate", "jobs", "oauth"] + fileKeys

    package private(set) var modules: [String: ModuleSettings] = [:]
    package private(set) var profiles: [String: [String: ModuleSettings]] = [:]

    /// A file that is not there sets nothing.
    package init(file: File, moduleNames: [String]) throws {
        let text = file.exists ? try file.text(limit: 1 << 20) : ""
        do {
            try self.init(text: text, moduleNames: moduleNames)
        } catch {
            throw PluginError(error, in: file.path)
        }
    }

    package init(text: String, moduleNames: [String]) throws(DocumentError) {
        guard !text.isEmpty else { return }
        let json = try JSON(document: text)
        if let stated = json.member("apish"), stated.int != Self.version {
            throw DocumentError(
                line: stated.line, "the file has format version \(stated), but this apish reads version \(Self.version)"
            )
        }
        let top = try Section(json, of: "the configuration", keys: ["apish", "modules", "profiles"])
        modules = try Self.modules(in: top["modules"] ?? .null, of: "`modules`", known: moduleNames)
        for (name, profile) in try (top["profiles"] ?? .null).entries(of: "`profiles`") {
            guard Manifest.isValidName(name.lowercased()), name.lowercased() != "default",
                profiles[name.lowercased()] == nil
            else {
                throw DocumentError(
                    line: profile.keyLine,
                    "`\(name)` cannot name a profile; use a word of its own, and `modules` for the default")
            }
            profiles[name.lowercased()] = try Self.modules(in: profile, of: "the profile `\(name)`", known: moduleNames)
        }
    }

    /// A misspelt module would quietly go to its usual address. One that is merely not installed does no harm.
    private static func modules(in json: JSON, of owner: String, known: [String]) throws(DocumentError) -> [String:
        ModuleSettings]
    {
        let entries = try json.entries(of: owner)
        let unnamed = known.filter { name in !entries.contains { $0.key.equalsIgnoringCase(name) } }
        var modules: [String: ModuleSettings] = [:]
        for (typed, value) in entries {
            let name = typed.lowercased()
            guard modules[name] == nil else { throw DocumentError(line: value.keyLine, "`\(name)` is named twice") }
            if !known.contains(name), let nearest = unnamed.nearest(to: name), isTypo(name, of: nearest) {
                throw DocumentError(line: value.keyLine, "there is no module `\(typed)`", suggestion: nearest)
            }
            // An address that a template left empty must not come to mean the usual one.
            if let base = value.member("base"), base.kind == .null {
                throw DocumentError(line: base.keyLine, "`base` is empty; give an address, or leave the setting out")
            }
            modules[name] = try settings(Section(value, of: "`\(typed)`", keys: moduleKeys))
        }
        return modules
    }

    /// A short name is near to many, so it counts only if it lacks a letter of the other or has them in another order.
    private static func isTypo(_ name: String, of other: String) -> Bool {
        name.count > 3 || (other.count <= name.count + 1 && name.allSatisfy { other.contains($0) })
    }

    private static func settings(_ section: Section) throws(DocumentError) -> ModuleSettings {
        var settings = ModuleSettings()
        settings.base = try section.base()
        settings.variable = try section.variable()
        settings.keyCommand = try section.text("key-command")
        settings.headers = try section.headers()
        settings.rates = try section.rates()
        settings.jobs = try section.integer("jobs", atLeast: 1)
        settings.oauth = try section.oauth()
        for key in fileKeys { settings.files[key] = try section.text(key) }
        return settings
    }
}
