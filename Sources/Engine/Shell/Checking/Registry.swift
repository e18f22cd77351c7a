import Endpoints
import Language
import Manifests
import ModuleKit
import Platform
import Text

/// Every name that a line can start with.
///
/// A user's manifest wins over a module or verb of the same name, so that a release can add names without
/// breaking anyone. Only the verbs needed to get out of such a clash cannot be hidden.
final class Registry {
    /// A word that may be a part of a command's name.
    typealias Name = (text: String, span: Span?)

    private static let protectedVerbs: [String] = ["help", "plugin", "exit"]

    let plugins: PluginLibrary
    private let builtIn: [Module]
    private let bundledNames: [String]
    private var loaded: [String: Module] = [:]

    init(host: Host, pluginFolders: [String]) {
        builtIn = host.modules
        bundledNames = host.manifests.keys.sorted()
        plugins = PluginLibrary(
            directories: Directories(environment: host.environment), extraFolders: pluginFolders.map(File.init),
            bundled: host.manifests, programVersion: host.version)
    }

    var moduleNames: [String] {
        let shipped = builtIn.map(\.name) + bundledNames
        return shipped + plugins.sources.keys.filter { !shipped.contains($0) }.sorted()
    }

    var firstWords: [String] { moduleNames + Verb.all.map(\.name).filter { !$0.contains(" ") } }

    /// The modules that have been used, and those that cost nothing to look at.
    var knownModules: [Module] { builtIn + loaded.values }

    func isBuiltIn(_ name: String) -> Bool {
        builtIn.contains { $0.name == name } || bundledNames.contains(name) || Verb.all.contains { $0.name == name }
    }

    /// Throws if the module's manifest has a mistake.
    func module(named typed: String) throws -> Module? {
        let name = typed.lowercased()
        guard !Self.protectedVerbs.contains(name) else { return nil }
        if loaded[name] == nil { loaded[name] = try plugins.module(named: name) }
        return loaded[name] ?? builtIn.first { $0.name == name }
    }

    func requireModule(named name: String, at span: Span?) throws -> Module {
        guard let module = try module(named: name) else {
            throw Failure.mistake("there is no module `\(name)`", at: span, suggestion: moduleNames.nearest(to: name))
        }
        return module
    }

    /// Makes the next use read the manifest again.
    func forget(_ name: String) { loaded[name] = nil }

    /// Notices manifests that were added, edited or deleted since they were read.
    func refresh() { for name in plugins.refresh() { forget(name) } }

    /// What the first words of a stage name, and how many of them that took.
    func target(of words: [Name]) throws -> (target: Call.Target, length: Int) {
        guard let first = words.first else { throw Failure.mistake("a command is missing") }
        guard let module = try module(named: first.text) else {
            guard let found = Self.match(words, among: Verb.names) else {
                throw Failure.unknownName(first.text, among: firstWords, modules: builtIn, at: first.span)
            }
            return (.verb(Verb.all[found.position]), found.length)
        }
        let rest = Array(words.dropFirst())
        if let found = Self.match(rest, among: module.commands.names) {
            return (.request(module, module.commands[found.position]), found.length + 1)
        }
        throw Failure.unknownCommand(rest, of: module, at: first.span)
    }

    /// The name of two words wins over that of one.
    private static func match(_ words: [Name], among names: [String]) -> (
        position: Int, length: Int
    )? {
        guard let first = words.first?.text else { return nil }
        if words.count > 1, let position = names.position(of: first + " " + words[1].text) { return (position, 2) }
        return names.position(of: first).map { ($0, 1) }
    }
}

extension [String] {
    /// As `matching`, in one pass for the usual case that nothing matches.
    fileprivate func position(of name: String) -> Int? {
        firstIndex { $0.equalsIgnoringCase(name) }.map { firstIndex(of: name) ?? $0 }
    }
}
