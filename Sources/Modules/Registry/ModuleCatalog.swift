import Failures
import Manifests
import ModuleKit
import Text

/// The modules that are built in, bundled or in the user's folders. A manifest is read when it is first used.
///
/// A user's manifest wins over a built-in module of the same name, so that a release can add names without breaking
/// anyone.
package final class ModuleCatalog {
    package let plugins: PluginLibrary
    package let builtIn: [Module]
    private let builtInNames: [String]
    private let bundledNames: [String]
    private let only: [String]?
    private var loaded: [String: Module] = [:]
    /// Grows whenever a module may have changed, which outdates the plans that were made before.
    package private(set) var revision: Int = 0

    /// - Parameter only: If given, no other module can be reached.
    package init(builtIn: [Module], plugins: PluginLibrary, only: [String]? = nil) {
        self.only = only
        self.builtIn = builtIn.filter { only?.contains($0.name) != false }
        builtInNames = builtIn.map(\.name)
        self.plugins = plugins
        bundledNames = plugins.bundledNames
    }

    package var names: [String] { installedNames.filter { only?.contains($0) != false } }

    package var installedNames: [String] {
        let shipped = builtInNames + bundledNames
        return shipped + plugins.sources.keys.filter { !shipped.contains($0) }.sorted()
    }

    /// The modules that have been used, and those that cost nothing to look at.
    package var known: [Module] { builtIn + loaded.values }

    /// The modules whose manifests are good.
    package var working: [Module] { names.compactMap { try? module(named: $0) } }

    package func isShipped(_ name: String) -> Bool {
        builtIn.contains { $0.name == name } || bundledNames.contains(name)
    }

    /// Throws if the module's manifest has a mistake.
    package func module(named typed: String) throws -> Module? {
        let name = typed.lowercased()
        guard only?.contains(name) != false else { return nil }
        if let known = loaded[name] { return known }
        guard let module = try plugins.module(named: name) else {
            // Found by position, since `first` would copy every module that it passes.
            return builtIn.firstIndex { $0.name == name }.map { builtIn[$0] }
        }
        loaded[name] = module
        return module
    }

    package func requireModule(named name: String, at span: Span?) throws -> Module {
        guard let module = try module(named: name) else {
            throw Failure(NameProblem.unknownModule(name), at: span, suggestion: names.nearest(to: name))
        }
        return module
    }

    /// Makes the next use read the manifest again.
    package func forget(_ name: String) {
        loaded[name] = nil
        revision += 1
    }

    /// Notices manifests that were added, edited or deleted since they were read.
    package func refresh() { for name in plugins.refresh() { forget(name) } }
}
