import Endpoints
import Manifests
import ModuleKit
import Networking
import Platform
import Text

/// A module as one profile, or the default, uses it.
package final class Account: Sendable {
    package let module: Module
    /// Set only if the profile names the module. It then has keys, tokens, a cache and quotas of its own.
    package let profile: String?
    package let authentication: Authentication?
    package let connection: ConnectionOptions
    package let jobs: Int?
    let base: String?
    let keyCommand: String?
    let headers: Headers
    let rates: [Rate]?

    /// - Parameter file: Finds a file that the configuration names.
    init(_ module: Module, profile chosen: String?, in configuration: Configuration, file: (String) -> File) {
        let always = configuration.modules[module.name] ?? Configuration.ModuleSettings()
        let own = chosen.flatMap { configuration.profiles[$0]?[module.name] }
        let profile = own == nil ? nil : chosen
        self.module = module
        self.profile = profile
        base = own?.base ?? always.base
        keyCommand = (own ?? always).keyCommand
        rates = own?.rates ?? always.rates
        jobs = own?.jobs ?? always.jobs ?? module.pace.jobs
        connection = ConnectionOptions.fields.reduce(into: ConnectionOptions()) { options, field in
            options[keyPath: field.path] = (own?.files[field.name] ?? always.files[field.name]).map { file($0).path }
        }
        var headers = module.headers
        headers.merge(always.headers)
        if let own {
            headers.fields.removeAll { $0.name.namesASecret }
            headers.merge(own.headers)
        }
        self.headers = headers
        let variable =
            profile.map { own?.variable ?? "\(module.name.asVariable)_\($0.asVariable)_API_KEY" } ?? always.variable
        let oauth = [module.authentication?.oauth, always.oauth, own?.oauth].compactMap(\.self)
        let namesAKey = own?.variable != nil || always.variable != nil || keyCommand != nil
        authentication = Self.authentication(
            of: module, variable: variable, isAsked: namesAKey, oauth: oauth
        )
    }

    /// Its name in the stores of keys and tokens.
    package var storeName: String { Self.storeName(module: module.name, profile: profile) }

    package static func storeName(module: String, profile: String?) -> String {
        profile.map { "\($0)/\(module)" } ?? module
    }

    /// `shop`, or `shop --profile staging`, as it is typed after `auth set`.
    package var spelling: String { module.name + (profile.map { " --profile " + $0 } ?? "") }

    /// Throws if a profile was chosen that does not name the module, since storing would then replace the default's `secret`.
    package func checkBelongs(to chosenProfile: String?, beforeStoring secret: String) throws {
        guard let chosenProfile, profile == nil else { return }
        throw InvalidArgument(
            "the profile \(chosenProfile) does not name \(module.name), so this would replace its usual \(secret)")
    }

    /// `SHOP_CLIENT_ID`, or `SHOP_STAGING_CLIENT_ID`.
    package func clientVariable(_ suffix: String) -> String {
        [module.name, profile, "CLIENT", suffix].compactMap { $0?.asVariable }.joined(separator: "_")
    }

    /// A module that declares no key takes a bearer token, if config.yaml gives it `env` (`isAsked`) or `oauth`.
    private static func authentication(of module: Module, variable: String?, isAsked: Bool, oauth: [OAuthSettings])
        -> Authentication?
    {
        var implied: Authentication { .init(.bearer, variable: Manifest.keyVariable(for: module.name)) }
        guard let declared = module.authentication ?? (isAsked || !oauth.isEmpty ? implied : nil) else { return nil }
        var authentication =
            variable.map {
                Authentication(declared.place, variable: $0, isRequired: declared.isRequired, advice: declared.advice)
            }
            ?? declared
        authentication.oauth = oauth.isEmpty ? nil : oauth.reduce(OAuthSettings()) { $0.overridden(by: $1) }
        return authentication
    }
}
