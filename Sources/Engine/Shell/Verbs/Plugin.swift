import Endpoints
import Essentials
import JSON
import Manifests
import ModuleKit
import Platform

extension Verb {
    static let plugin: Verb = .init(
        name: "plugin", summary: "List the manifests, each with its hosts and the variable that it sends there",
        traits: .staysOutOfTranscript, examples: ["plugin"],
        action: .run { _, context in
            let registry = context.session.registry
            let rows = registry.plugins.sources.keys.sorted().map { name -> JSON in
                var module: Module?
                do { module = try registry.module(named: name) } catch { context.reporter.warn(Failure(error).message) }
                let bases = module.map { module in
                    context.host.variable(module.variable("URL")).map { [$0] } ?? [module.base]
                        + module.commands.compactMap(\.route.base)
                }
                let hosts = Set(
                    (bases ?? []).compactMap { URL(web: $0.replacing(Module.keySuffixMark, with: "DC"))?.host() })
                return [
                    "name": JSON(name), "host": JSON(hosts.sorted().joinedIfAny(", ")),
                    "variable": JSON(module?.authentication?.variable),
                    "file": JSON(
                        registry.plugins.file(of: name)?.path ?? (registry.isBuiltIn(name) ? "(bundled)" : nil)),
                ]
            }
            try context.list(Results(records: rows))
        })

    static let pluginRemove: Verb = .init(
        name: "plugin remove", summary: "Delete a manifest", parameters: [.operand("module", .module, "Its module")],
        traits: .changesRoutes,
        examples: ["plugin import https://api.example.com/openapi.json name=spare", "plugin remove spare"],
        action: .run { operands, context in
            let operand = operands.required("module")
            let registry = context.session.registry
            let name = operand.text.lowercased()
            let file = registry.plugins.file(of: name)
            guard file != nil || registry.plugins.isUnwritten(name) else {
                let reason =
                    registry.isBuiltIn(name)
                    ? "`\(name)` is built in, and cannot be removed" : "there is no plugin `\(name)`"
                throw Failure.mistake(
                    reason, at: operand.span,
                    suggestion: registry.isBuiltIn(name) ? nil : registry.plugins.sources.keys.nearest(to: name))
            }
            try context.refuseInDryRun()
            try registry.plugins.remove(name)
            registry.forget(name)
            context.trace.writes = true
            context.reporter.note("Removed \(file?.path ?? name).")
        })
}
