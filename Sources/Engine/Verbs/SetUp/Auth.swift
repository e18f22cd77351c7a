import Checker
import Endpoints
import Failures
import JSON
import ModuleKit
import Platform
import Registry
import Rows
import Runtime

extension Verb {
    static let auth: Verb = .init(
        name: "auth", summary: "List which modules have a key, and from where", traits: .staysOutOfTranscript,
        examples: ["auth"],
        action: .configure { _, session, _ in
            let records = try session.vocabulary.modules.working.compactMap { module -> JSON? in
                guard let authentication = module.authentication else { return nil }
                let key = try session.router.keys.key(for: module)
                let absence = authentication.isRequired ? "missing" : "none (optional)"
                return [
                    "module": JSON(module.name), "variable": JSON(key?.secret.name ?? authentication.variable),
                    "key": JSON(key.map { $0.isStored ? "stored" : "environment" } ?? absence),
                ]
            }
            return .answer(Results(records: records), shownAs: .listing)
        })

    static let authSet: Verb = .init(
        name: "auth set", summary: "Store a module's key",
        notes: "It asks without echo, or reads a pipe, so the key stays out of any history. "
            + "The module's variable wins over a stored key.",
        parameters: [.module], traits: [.staysOutOfTranscript, .changesRoutes], examples: ["auth set nyt"],
        action: .configure { stage, session, gate in
            let module = try session.vocabulary.module(stage.operands.required("module"))
            let keys = session.router.keys
            guard let authentication = module.authentication else {
                throw Failure(RequestProblem.takesNoKey(module: module.name))
            }
            try gate.require(.writeFile)
            let typed = try gate.readSecret(
                asking: "Key for \(module.name) (not shown): ", after: authentication.advice)
            guard let key = try KeyStore.cleaned(typed, source: "the input") else {
                throw Failure(RequestProblem.noKeyGiven)
            }
            try keys.set(key, for: module.name)
            stage.notices.note("Stored the key for \(module.name) in \(keys.file.path).")
            if let winner = try keys.key(for: module), !winner.isStored {
                stage.notices.warn("\(winner.secret.name) is set, and wins over the stored key")
            }
            return .nothing
        })

    static let authRemove: Verb = .init(
        name: "auth remove", summary: "Forget a module's stored key", parameters: [.module],
        traits: [.staysOutOfTranscript, .changesRoutes], examples: ["auth set nyt", "auth remove nyt"],
        action: .configure { stage, session, gate in
            try gate.require(.writeFile)
            // The module may be gone by now, so its name is not checked.
            let name = stage.operands.required("module")
            guard try session.router.keys.set(nil, for: name.text.lowercased()) else {
                throw Failure(RequestProblem.noKeyStored(module: name.text), at: name.span)
            }
            stage.notices.note("Removed the key for \(name.text).")
            return .nothing
        })
}
