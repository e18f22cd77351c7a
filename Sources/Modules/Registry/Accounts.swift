import Endpoints
import Failures
import Manifests
import ModuleKit
import OAuth
import Platform
import Text

/// The user's configuration, keys and tokens.
package final class Accounts {
    package let keys: KeyStore
    package let tokens: TokenStore
    private let environment: Environment
    private let moduleNames: () -> [String]
    private var configuration: Configuration?

    package init(environment: Environment, moduleNames: @escaping () -> [String]) {
        self.environment = environment
        self.moduleNames = moduleNames
        keys = KeyStore(environment: environment)
        tokens = TokenStore(folder: File(environment.directories.data))
    }

    private var file: File { File(environment.directories.config) / "config.yaml" }

    package var profileNames: [String] { (try? configured().profiles.keys.sorted()) ?? [] }

    /// Whatever is known to be a key or a token.
    package func everySecret(of modules: [Module]) -> [Secret] {
        let settings = configuration.map { Array($0.modules.values) + $0.profiles.values.flatMap(\.values) } ?? []
        let variables = modules.flatMap { $0.authentication?.variables ?? [] } + settings.compactMap(\.variable)
        return keys.everyKey(alsoIn: variables) + tokens.everyToken
    }

    /// Makes the next use read the configuration again.
    func refresh() { configuration = nil }

    /// Throws unless the configuration has this profile. Returns its name as the stores spell it.
    @discardableResult
    package func requireProfile(_ typed: String?) throws -> String? {
        guard let typed else { return nil }
        guard try configured().profiles[typed.lowercased()] == nil else { return typed.lowercased() }
        throw Failure(
            SignInProblem.unknownProfile(typed, file: file.path, known: profileNames),
            suggestion: profileNames.nearest(to: typed))
    }

    package func account(for module: Module, profile: String?) throws -> Account {
        Account(module, profile: try requireProfile(profile), in: try configured()) { name in
            // A relative path starts from the configuration's folder, so that it means the same everywhere.
            name.hasPrefix("/") || name.hasPrefix("~") ? environment.file(named: name) : file.folder / name
        }
    }

    /// The client as the settings and the variables give it. `typed` is what `auth login` was given.
    package func client(of account: Account, typed: OAuthSettings? = nil) -> OAuthClient? {
        guard var settings = account.authentication?.oauth else { return nil }
        let idFromVariable = environment[account.clientVariable("ID")]?.trimmed
        settings.clientID = idFromVariable ?? settings.clientID
        settings = settings.overridden(by: typed)
        // The secret belongs to the client that the variables name, and goes with no other.
        let isTheirs = idFromVariable == nil || idFromVariable == settings.clientID
        return OAuthClient(settings, secret: isTheirs ? environment[account.clientVariable("SECRET")]?.trimmed : nil)
    }

    /// The client that got a grant; `nil` if the account's provider is another by now.
    package func client(of account: Account, for grant: Grant) -> OAuthClient? {
        var typed = OAuthSettings()
        typed.clientID = grant.clientID
        guard let client = client(of: account, typed: typed), client.providerName == grant.provider else { return nil }
        return OAuthClient(client.settings, secret: grant.clientSecret ?? client.secret)
    }

    /// How this account gets tokens without the user: by a login that is kept, or as a client.
    package func signIn(for account: Account) throws -> SignIn? {
        guard let usual = client(of: account) else { return nil }
        guard let grant = try tokens.grant(named: account.storeName), let client = client(of: account, for: grant)
        else {
            return SignIn(asClient: usual, name: account.storeName, spelling: account.spelling, store: tokens)
        }
        return SignIn(grant, client: client, name: account.storeName, spelling: account.spelling, store: tokens)
    }

    private func configured() throws -> Configuration {
        let read = try configuration ?? Configuration(file: file, moduleNames: file.exists ? moduleNames() : [])
        configuration = read
        return read
    }
}
