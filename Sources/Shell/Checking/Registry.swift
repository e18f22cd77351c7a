import Language
import Manifests
import ModuleKit
import Platform

/// Every name that a line can start with.
///
/// A user's manifest wins over a module or verb of the same name, so that a release can add names without
/// breaking anyone. Only the verbs needed to get out of such a clash cannot be hidden.
final class Registry {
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

    /// What the first words of a stage name, and how many of them that took.
    func target(of words: [(text: String, span: Span?)]) throws -> (target: Call.Target, length: Int) {
        guard let first = words.first else { throw Failure.mistake("a command is missing") }
        guard let module = try module(named: first.text) else {
            guard let found = Self.match(words, among: Verb.names) else { throw unknown(first.text, at: first.span) }
            return (.verb(Verb.all[found.position]), found.length)
        }
        let (names, rest) = (module.commands.names, Array(words.dropFirst()))
        if let found = Self.match(rest, among: names) {
            return (.request(module, module.commands[found.position]), found.length + 1)
        }
        let family = names.filter { $0.lowercased().hasPrefix((rest.first?.text.lowercased() ?? "") + " ") }
        let typed = rest.prefix(family.isEmpty ? 1 : 2).map(\.text).joined(separator: " ")
        let choices = family.isEmpty ? names : family
        let list =
            choices.count <= 20
            ? "There are: \(choices.joined(separator: ", "))." : "`commands \(module.name)` lists them."
        let suggestion =
            rest.count == 1 && !family.isEmpty
            ? nil : choices.nearest(to: typed) ?? choices.first { $0.hasPrefix(typed) && !typed.isEmpty }
        throw Failure.mistake(
            rest.isEmpty || (rest.count == 1 && !family.isEmpty)
                ? "\(words.map(\.text).joined(separator: " ")) needs one more word"
                : "\(module.name) has no command `\(typed)`",
            at: (rest.prefix(family.isEmpty ? 1 : 2).last ?? first).span, suggestion: suggestion,
            advice: suggestion == nil ? list : nil)
    }

    private func unknown(_ name: String, at span: Span?) -> Failure {
        let owner = builtIn.first { $0.commands.names.contains(name.lowercased()) }
        let suggestion =
            Verb.synonyms[name.lowercased()] ?? owner.map { "\($0.name) \(name)" } ?? firstWords.nearest(to: name)
        let advice =
            name.contains(where: \.isWhitespace)
            ? "Each argument is one word; for a whole line, use -c 'LINE'." : "`help` lists them."
        return .mistake(
            "there is no module or verb `\(name)`", at: span, suggestion: suggestion,
            advice: suggestion == nil ? advice : nil)
    }

    /// The name of two words wins over that of one.
    private static func match(_ words: [(text: String, span: Span?)], among names: [String]) -> (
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
