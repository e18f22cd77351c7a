import Checker
import Endpoints
import Essentials
import Failures
import ModuleKit
import OAuth
import Platform
import Registry
import Runtime
import Text

extension Verb {
    static let authLogin: Verb = .init(
        name: "auth login", summary: "Sign in to a module with OAuth",
        notes: "The module's `oauth` block says where. <NAME>_CLIENT_ID and <NAME>_CLIENT_SECRET give the client. "
            + "A password is asked for without echo, or read from a pipe, and is never kept. Tokens renew by themselves.",
        parameters: [
            .module,
            Parameter(
                "flow", .choice(OAuthSettings.Flow.allCases.map(\.rawValue)), "How to sign in, if not in the usual way"),
            Parameter("client_id", .text, "The client that the provider knows"),
            Parameter("scopes", .text, "What to ask for, separated by spaces or commas", traits: .repeatable),
            Parameter("username", .text, "Who signs in, for the password flow"),
        ], traits: [.staysOutOfTranscript, .changesRoutes],
        examples: ["auth login github flow=device client_id=my-app --print-url"],
        action: .configure { stage, session, effects in
            try await Login(stage: stage, session: session, effects: effects).run()
            return .nothing
        })
}

/// One run of `auth login`.
private struct Login {
    let stage: Invocation
    let session: Session
    let effects: Effects
    let account: Account

    init(stage: Invocation, session: Session, effects: Effects) throws {
        self.stage = stage
        self.session = session
        self.effects = effects
        let module = try session.vocabulary.module(stage.operands.required("module"))
        account = try session.accounts.account(for: module, profile: stage.settings.profile)
        try account.checkBelongs(to: stage.settings.profile, beforeStoring: "login")
    }

    private var typedSettings: OAuthSettings {
        var settings = OAuthSettings()
        let scopes = stage.operands.all("scopes").flatMap { $0.text.split { $0 == " " || $0 == "," } }.map(String.init)
        settings.scopes = stage.operands["scopes"] == nil ? nil : scopes
        settings.clientID = stage.operands["client_id"]?.text
        settings.flow = stage.operands["flow"].flatMap { OAuthSettings.Flow(rawValue: $0.text) }
        if settings.flow == nil, stage.operands["username"] != nil { settings.flow = .password }
        return settings
    }

    func run() async throws {
        try effects.require(.sendWrite)
        guard var client = session.accounts.client(of: account, typed: typedSettings) else {
            throw Failure(SignInProblem.notOffered(module: account.module.name))
        }
        let flow = client.settings.flow ?? client.settings.flows.first ?? .code
        guard client.settings.clientID != nil || flow == .password else {
            throw Failure(SignInProblem.lacksClient(variable: account.clientVariable("ID")))
        }
        let wire = try effects.wireToProvider(of: account)
        let needed: [OAuthSettings.Address] = [.token] + ([.code: [.authorize], .device: [.device]][flow] ?? [])
        var provider = try await Provider(client, needing: needed, wire: wire, clock: session.host.clock)
        // A manifest may be a stranger's, and it decides where the secrets go.
        stage.notices.reporter.verbatim(
            "Signing in to \(account.module.name) at \(try provider.address(.token).origin).")
        let asksForSecret = flow == .client && client.secret == nil
        if asksForSecret {
            client.secret = try secret(called: "Client secret").trimmed
            provider.client = client
        }
        var grant = try await grant(by: flow, from: provider)
        if asksForSecret { grant.clientSecret = client.secret }
        try await keep(grant)
    }

    private func grant(by flow: OAuthSettings.Flow, from provider: Provider) async throws -> Grant {
        switch flow {
        case .client:
            return try await provider.signInAsClient()
        case .password:
            guard let user = stage.operands["username"]?.text else {
                throw InvalidArgument("the password flow needs username=")
            }
            return try await provider.signIn(user: user, password: secret(called: "Password for \(user)"))
        case .device:
            return try await provider.signInOnAnotherDevice { code, address in
                stage.notices.reporter.verbatim("Go to \(address.singleLine) and enter the code \(code.singleLine)")
            }
        case .code:
            return try await provider.signInWithBrowser(visit: visit, pasted: effects.lineIfTyped) {
                stage.notices.warn(VerbProblem.otherSignInAnswer)
            }
        }
    }

    private func secret(called name: String) throws -> String {
        let typed = try effects.readSecret(asking: "\(name) (not shown): ")
        guard !typed.trimmed.isEmpty else { throw InvalidArgument("no secret was given; type it, or pipe it in") }
        return typed
    }

    private func visit(_ page: URL) {
        stage.notices.reporter.verbatim("Approve in your browser:\n\(page.absoluteString)")
        stage.notices.note("If the browser is on another machine, paste here the address that it then fails to load.")
        guard let command = effects.environment.browserCommand else { return }
        var browser = Program(
            command, arguments: [page.absoluteString], input: [], environment: effects.environment.variables)
        browser.output = .unattended
        _ = try? effects.run(browser)
    }

    private func keep(_ grant: Grant) async throws {
        let tokens = session.accounts.tokens
        try await tokens.whileLocked { try tokens.set(grant, named: account.storeName) }
        stage.notices.note("Signed in. The tokens are in \(tokens.file.path).")
        if let key = try session.accounts.keys.key(for: account), !key.isStored {
            stage.notices.warn(VerbProblem.variableWins(key.secret.name, over: "login"))
        }
    }
}
