import Failures
import Language
import Manifests
import ModuleKit
import Platform
import Registry
import Text

/// Every name that a line can start with: the modules and the verbs.
///
/// A user's manifest wins over a verb of its name. Only the verbs needed to get out of such a clash cannot be hidden.
package final class Vocabulary {
    /// A word that may be a part of a command's name.
    package typealias Name = (text: String, span: Span?)
    package typealias VerbGroup = (title: String, verbs: [Signature])

    private static let protectedVerbs: [String] = ["help", "plugin", "exit"]

    package let modules: ModuleCatalog
    /// The verbs by theme, as `help` lists them.
    package var verbGroups: [VerbGroup] {
        builtInGroups + (ownNames.isEmpty ? [] : [("Yours", ownNames.compactMap { try? own(named: $0)?.signature })])
    }
    package var verbs: [Signature] { verbGroups.flatMap(\.verbs) }
    private let builtInGroups: [VerbGroup]
    private let verbsByName: [String: Signature]
    /// The user's commands that were defined in this session, and those that have been read from files.
    private var defined: [String: (definition: Definition, signature: Signature)] = [:]
    private var read: [String: (definition: Definition, signature: Signature)] = [:]

    package init(modules: ModuleCatalog, verbGroups: [VerbGroup]) {
        self.modules = modules
        builtInGroups = verbGroups
        verbsByName = Dictionary(verbGroups.flatMap(\.verbs).map { ($0.name, $0) }) { first, _ in first }
    }

    package var firstWords: [String] { modules.names + verbs.map(\.name).filter { !$0.contains(" ") } }

    package func verb(named name: String) -> Signature? {
        (try? own(named: name))?.signature ?? verbsByName[name.lowercased()]
    }

    /// The names of the user's own commands.
    package var ownNames: [String] { Set(Array(defined.keys) + modules.plugins.scripts.keys).sorted() }

    package func isBuiltInVerb(_ name: String) -> Bool { verbsByName[name] != nil }

    package func definition(named name: String) throws -> Definition? { try own(named: name)?.definition }

    package func define(_ definition: Definition, given: Set<String> = []) {
        defined[definition.name] = (definition, definition.signature(given: given))
    }

    package func undefine(_ name: String) { defined[name] = nil }

    /// Notices the manifests and scripts that were added, edited or deleted.
    package func refresh() {
        modules.refresh()
        read = [:]
    }

    private func own(named typed: String) throws -> (definition: Definition, signature: Signature)? {
        let name = typed.lowercased()
        if let known = defined[name] ?? read[name] { return known }
        guard let file = modules.plugins.scripts[name], !Self.protectedVerbs.contains(name) else { return nil }
        let definition = try Definition(named: name, script: file.text(), origin: file.path)
        read[name] = (definition, definition.signature())
        return read[name]
    }

    /// The module that a line's first word names. Throws if its manifest has a mistake.
    package func module(named name: String) throws -> Module? {
        Self.protectedVerbs.contains(where: name.equalsIgnoringCase) ? nil : try modules.module(named: name)
    }

    /// What the first words of a stage name, and how many of them that took. A name of two words wins over that of one.
    package func target(of words: [Name]) throws -> (target: Call.Target, length: Int) {
        guard let first = words.first else { throw Failure(NameProblem.missingCommand) }
        guard let module = try module(named: first.text) else {
            if words.count > 1, first.text.equalsIgnoringCase("graphql"), let module = try module(named: words[1].text)
            {
                return (.request(module, .graphQL(of: module)), 2)
            }
            if words.count > 1, let verb = verb(named: first.text + " " + words[1].text) { return (.verb(verb), 2) }
            if let verb = try own(named: first.text)?.signature ?? verb(named: first.text) { return (.verb(verb), 1) }
            throw Failure.unknownName(first.text, among: firstWords, modules: modules.builtIn, at: first.span)
        }
        let rest = Array(words.dropFirst())
        for length in [2, 1] where rest.count >= length {
            let name = rest.prefix(length).map(\.text).joined(separator: " ")
            if let command = module.command(named: name) { return (.request(module, command), length + 1) }
        }
        if let position = rest.first.flatMap({ module.commands.positionOfAlias($0.text) }) {
            return (.request(module, module.commands[position]), 2)
        }
        if rest.first?.text.equalsIgnoringCase("api") == true { return (.request(module, .api(of: module)), 2) }
        throw Failure.unknownCommand(rest, of: module, at: first.span)
    }
}

extension Module {
    /// The command spelt like this, else the first that differs from it only in letter case.
    fileprivate func command(named name: String) -> Command? {
        guard let alike = commands.names.firstIndex(where: name.equalsIgnoringCase) else { return nil }
        return commands[commands.names.firstIndex(of: name) ?? alike]
    }
}

extension Vocabulary {
    /// The lines of a text. A verb takes SQL only as long as no manifest has its name.
    package func script(_ text: String) -> Script {
        Script(text) { [self] name in
            verb(named: name)?.traits.contains(.takesSQL) == true && !modules.names.contains(name.lowercased())
        }
    }
}
