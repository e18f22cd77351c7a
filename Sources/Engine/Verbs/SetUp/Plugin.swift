import Checker
import Endpoints
import Essentials
import Failures
import JSON
import Manifests
import ModuleKit
import Platform
import Registry
import Rows
import Runtime

extension Verb {
    static let plugin: Verb = .init(
        name: "plugin", summary: "List the manifests, each with its hosts and the variable that it sends there",
        traits: .staysOutOfTranscript, examples: ["plugin"],
        action: .configure { stage, session, _ in
            let catalog = session.vocabulary.modules
            let records = catalog.plugins.sources.keys.sorted().map { name -> JSON in
                var module: Module?
                do { module = try catalog.module(named: name) } catch {
                    stage.notices.warn(VerbProblem.brokenManifest(Failure(wrapping: error).message))
                }
                return [
                    "name": JSON(name),
                    "host": JSON(module.flatMap { hosts(of: $0, in: session.host.environment).joinedIfAny(", ") }),
                    "variable": JSON(module?.authentication?.variable),
                    "file": JSON(catalog.plugins.file(of: name)?.path ?? (catalog.isShipped(name) ? "(bundled)" : nil)),
                ]
            }
            return .answer(Batch(records: records), shownAs: .listing)
        })

    static let pluginRemove: Verb = .init(
        name: "plugin remove", summary: "Delete a manifest", parameters: [.operand("module", .module, "Its module")],
        traits: .changesRoutes,
        examples: ["plugin import https://api.example.com/openapi.json name=spare", "plugin remove spare"],
        action: .configure { stage, session, effects in
            let operand = stage.operands.required("module")
            let catalog = session.vocabulary.modules
            let name = operand.text.lowercased()
            let file = catalog.plugins.file(of: name)
            guard file != nil || catalog.plugins.isUnwritten(name) else {
                guard !catalog.isShipped(name), session.vocabulary.verb(named: name) == nil else {
                    throw Failure(NameProblem.builtInCannotBeRemoved(name), at: operand.span)
                }
                throw Failure(
                    NameProblem.unknownPlugin(name), at: operand.span,
                    suggestion: catalog.plugins.sources.keys.nearest(to: name))
            }
            try effects.require(.writeFile)
            try catalog.plugins.remove(name)
            catalog.forget(name)
            effects.noteLastingChange()
            stage.notices.note("Removed \(file?.path ?? name).")
            return .nothing
        })

    private static func hosts(of module: Module, in environment: Environment) -> [String] {
        let bases =
            environment[module.variable("URL")].map { [$0] } ?? [module.base] + module.commands.compactMap(\.route.base)
        return Set(bases.compactMap { URL(web: $0.replacing(Module.keySuffixMark, with: "DC"))?.host() }).sorted()
    }
}
