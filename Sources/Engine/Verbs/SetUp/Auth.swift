import Checker
import Endpoints
import Essentials
import Failures
import JSON
import ModuleKit
import Networking
import OAuth
import Platform
import Registry
import Rows
import Runtime

extension Verb {
    static let auth: Verb = .init(
        name: "auth", summary: "List which modules have a key or a login, and from where",
        traits: .staysOutOfTranscript,
        examples: ["auth"],
        action: .configure { stage, session, _ in
            let accounts = try session.vocabulary.modules.working.map {
                try session.accounts.account(for: $0, profile: stage.settings.profile)
            }
            return .answer(
                Batch(records: try accounts.compactMap { try standing(of: $0, in: session) }), shownAs: .listing)
        })

    private static func standing(of account: Account, in session: Session) throws -> JSON? {
        guard let authentication = account.authentication else { return nil }
        let key = try session.accounts.keys.key(for: account)
        let grant = key?.isStored == false ? nil : try session.accounts.signIn(for: account)?.grant
        let absence = authentication.isRequired ? "missing" : "none (optional)"
        let keySource: String? = key.map { $0.isStored ? "stored" : "environment" }
        let source = grant.map { state(of: $0, at: session.host.clock.now) } ?? keySource ?? absence
        var fields = [
            ("module", JSON(account.module.name)), ("variable", JSON(key?.secret.name ?? authentication.variable)),
            ("key", JSON(source)),
        ]
        if let profile = account.profile { fields.append(("profile", JSON(profile))) }
        guard let grant else { return JSON(object: fields) }
        return JSON(
            object: fields + [
                ("account", JSON(grant.user ?? grant.clientID)), ("scopes", JSON(grant.scopes.joined(separator: " "))),
                ("expires", JSON(grant.expiry?.formatted(.iso8601))), ("renews", JSON(grant.canRenew)),
            ])
    }

    private static func state(of grant: Grant, at now: Date) -> String {
        // A client's variables are set, but no provider has accepted them yet.
        guard !grant.accessToken.isEmpty else { return "client" }
        return grant.canRenew || grant.expiry.map { now < $0 } != false ? "signed in" : "expired"
    }

    static let authSet: Verb = .init(
        name: "auth set", summary: "Store a module's key",
        notes: "It asks without echo, or reads a pipe, so the key stays out of any history. "
            + "The module's variable wins over a stored key.",
        parameters: [.module], traits: [.staysOutOfTranscript, .changesRoutes], examples: ["auth set nyt"],
        action: .configure { stage, session, effects in
            let module = try session.vocabulary.module(stage.operands.required("module"))
            let account = try session.accounts.account(for: module, profile: stage.settings.profile)
            let keys = session.accounts.keys
            guard let authentication = account.authentication else {
                throw Failure(RequestProblem.takesNoKey(module: module.name))
            }
            try account.checkBelongs(to: stage.settings.profile, beforeStoring: "key")
            try effects.require(.writeFile)
            let typed = try effects.readSecret(
                asking: "Key for \(module.name) (not shown): ", after: authentication.advice)
            guard let key = try KeyStore.cleaned(typed, source: "the input") else {
                throw Failure(RequestProblem.noKeyGiven)
            }
            try keys.set(key, for: account.storeName)
            stage.notices.note("Stored the key for \(account.spelling) in \(keys.file.path).")
            if let winner = try keys.key(for: account), !winner.isStored {
                stage.notices.warn(VerbProblem.variableWins(winner.secret.name, over: "stored key"))
            } else if try session.accounts.signIn(for: account) != nil {
                stage.notices.warn(VerbProblem.loginWins)
            }
            return .nothing
        })

    static let authRemove: Verb = .init(
        name: "auth remove", summary: "Forget a module's stored key, and sign out", parameters: [.module],
        traits: [.staysOutOfTranscript, .changesRoutes], examples: ["auth set nyt", "auth remove nyt"],
        action: .configure { stage, session, effects in
            try effects.require(.writeFile)
            // The module may be gone by now, so its name is not checked.
            let name = stage.operands.required("module")
            let storeName = Account.storeName(
                module: name.text.lowercased(), profile: stage.settings.profile?.lowercased())
            let hadKey = try session.accounts.keys.set(nil, for: storeName)
            let grants = try await removeGrants(named: storeName, from: session.accounts.tokens)
            guard hadKey || !grants.isEmpty else {
                throw Failure(RequestProblem.noKeyStored(module: name.text), at: name.span)
            }
            stage.notices.note(grants.isEmpty ? "Removed the key for \(name.text)." : "Signed out of \(name.text).")
            do {
                try await revoke(grants, ofModule: name.text, profile: stage.settings.profile, session, effects)
            } catch {
                stage.notices.warn(
                    VerbProblem.notRevoked(reason: Failure(wrapping: error).message))
            }
            return .nothing
        })

    private static func removeGrants(named name: String, from tokens: TokenStore) async throws -> [Grant] {
        guard tokens.file.exists else { return [] }
        return try await tokens.whileLocked {
            try [name, SignIn.clientName(for: name)].compactMap { name in
                let grant = try tokens.grant(named: name)
                if grant != nil { try tokens.set(nil, named: name) }
                return grant
            }
        }
    }

    private static func revoke(
        _ grants: [Grant], ofModule name: String, profile: String?, _ session: Session, _ effects: Effects
    ) async throws {
        guard !grants.isEmpty, let module = try? session.vocabulary.modules.module(named: name) else { return }
        let account = try session.accounts.account(for: module, profile: profile)
        for grant in grants {
            guard let client = session.accounts.client(of: account, for: grant) else { continue }
            let wire = try effects.wireToProvider(of: account)
            try await Provider(client, needing: [.revoke], wire: wire, clock: session.host.clock).revoke(grant)
        }
    }
}
