import Endpoints
import JSON
import ModuleKit
import Platform

extension Verb {
    static let auth: Verb = .init(
        name: "auth", summary: "List which modules have a key, and from where", traits: .staysOutOfTranscript,
        examples: ["auth"],
        action: .run { _, context in
            let rows = try context.session.registry.workingModules.compactMap { module -> JSON? in
                guard let authentication = module.authentication else { return nil }
                let key = try context.session.keys.key(for: module)
                let state =
                    key.map { $0.isStored ? "stored" : "environment" }
                    ?? (authentication.isRequired ? "missing" : "none (optional)")
                return [
                    "module": JSON(module.name), "variable": JSON(key?.secret.name ?? authentication.variable),
                    "key": JSON(state),
                ]
            }
            try context.list(Results(records: rows))
        })

    static let authSet: Verb = .init(
        name: "auth set", summary: "Store a module's key",
        notes:
            "It asks without echo, or reads a pipe, so the key stays out of any history. "
            + "The module's variable wins over a stored key.",
        parameters: [.operand("module", .module, "The module")], traits: [.staysOutOfTranscript, .changesRoutes],
        examples: ["auth set nyt"],
        action: .run { operands, context in
            let module = try context.module(operands.required("module"))
            let console = context.host.console
            let keys = context.session.keys
            guard let authentication = module.authentication else {
                throw Failure.mistake("\(module.name) takes no key")
            }
            try context.refuseInDryRun()
            if console.isInputTerminal, let advice = authentication.advice { context.reporter.note(advice) }
            let typed =
                console.isInputTerminal
                ? try context.ask("Key for \(module.name) (not shown): ", echoing: false)
                : console.readLine(echoing: true)
            guard let key = try KeyStore.cleaned(typed ?? "", source: "the input") else {
                throw Failure.mistake("no key was given, so nothing was stored")
            }
            try keys.set(key, for: module.name)
            context.reporter.note("Stored the key for \(module.name) in \(keys.file.path).")
            if let winner = try keys.key(for: module), !winner.isStored {
                context.reporter.warn("\(winner.secret.name) is set, and wins over the stored key")
            }
        })

    static let authRemove: Verb = .init(
        name: "auth remove", summary: "Forget a module's stored key",
        parameters: [.operand("module", .module, "The module")],
        traits: [.staysOutOfTranscript, .changesRoutes], examples: ["auth set nyt", "auth remove nyt"],
        action: .run { operands, context in
            try context.refuseInDryRun()
            // The module may be gone by now, so its name is not checked.
            let name = operands.required("module")
            guard try context.session.keys.set(nil, for: name.text.lowercased()) else {
                throw Failure.mistake("no key is stored for `\(name.text)`", at: name.span)
            }
            context.reporter.note("Removed the key for \(name.text).")
        })
}
