import Endpoints
import Essentials
import Failures
import ModuleKit
import Networking
import OAuth
import Platform
import Text

/// Works out where a command goes, with which key and at what pace.
package final class Router {
    private struct RouteName: Hashable {
        let module: String?
        let command: String
        let form: Command.Form
        let bucket: String?
        let profile: String?
        let keyNeed: Route.KeyNeed
    }

    package let accounts: Accounts
    private let environment: Environment
    private let userAgent: String
    /// Worked out once for all the lines of a script.
    private var routes: [RouteName: Route] = [:]

    package init(environment: Environment, accounts: Accounts, programVersion: String) {
        self.environment = environment
        self.accounts = accounts
        userAgent = "apish/\(programVersion)"
    }

    /// For whatever changes a key, a module or the configuration.
    package func forgetRoutes() {
        routes = [:]
        accounts.refresh()
    }

    /// - Parameter path: Where the request goes, if the command does not say. It decides which quota counts.
    package func route(
        to module: Module?, command: Command, path: String? = nil, profile: String?, keys need: Route.KeyNeed
    ) throws -> Route {
        let bucket = module?.bucket(for: path ?? command.route.path)
        let name = RouteName(
            module: module?.name, command: command.name, form: command.form, bucket: bucket?.name, profile: profile,
            keyNeed: need)
        if let known = routes[name] { return known }
        let chosen = try accounts.requireProfile(profile)
        let account = try module.map { try accounts.account(for: $0, profile: chosen) }
        let (service, keySource) = try service(for: account, base: command.route.base, keys: need)
        let pacing = try account.map { try self.pacing(of: $0, bucket: bucket, hasKey: !service.credentials.isEmpty) }
        let route = Route(
            account: account, chosenProfile: chosen, command: command, service: service, pacing: pacing ?? Pacing(),
            keySource: keySource)
        routes[name] = route
        return route
    }

    package func service(for account: Account?, base: String? = nil, keys need: Route.KeyNeed) throws -> (
        service: Service, keySource: Route.KeySource
    ) {
        var headers: Headers = ["User-Agent": userAgent, "Accept": "application/json, */*;q=0.5"]
        guard let account else { return (Service(base: URL(literal: "http://localhost"), headers: headers), .none) }
        headers.merge(account.headers)
        if account.module.needsContact, need == .required, headers["User-Agent"]?.contains("@") != true {
            throw Failure(RequestProblem.needsContact(module: account.module.name))
        }
        let (secret, source) = try key(for: account, need: need)
        let address = try address(of: account.module, base: account.base ?? base ?? account.module.base, key: secret)
        let credentials = account.authentication.flatMap { declared in
            secret.map { [Credential($0, in: declared.place)] }
        }
        return (Service(base: address, headers: headers, credentials: credentials ?? []), source)
    }

    package func pacing(of account: Account, bucket: Pace.Bucket?, hasKey: Bool) throws -> Pacing {
        var pacing = Pacing()
        pacing.pace = account.module.pace
        if let bucket {
            pacing.bucket = bucket.name
            pacing.rates = hasKey ? bucket.ratesWithKey : bucket.rates
        }
        if let rates = try ratesFromVariable(of: account.module) ?? account.rates {
            (pacing.rates, pacing.isOverride) = (rates, true)
        }
        return pacing
    }

    private func ratesFromVariable(of module: Module) throws -> [Rate]? {
        let variable = module.variable("RATE")
        guard let text = environment[variable] else { return nil }
        let texts = text.lowercased() == "off" ? [] : text.split(separator: ",")
        let rates = texts.compactMap { Rate(String($0)) }
        guard rates.count == texts.count else { throw Failure(SystemProblem.malformedRate(variable: variable)) }
        return rates
    }

    /// A variable wins over a command, that over a login, and that over a stored key.
    private func key(for account: Account, need: Route.KeyNeed) throws -> (Secret?, Route.KeySource) {
        guard let authentication = account.authentication else { return (nil, .none) }
        let placeholder = Secret("", name: authentication.variable)
        guard need != .placeholder else { return (placeholder, .none) }
        let signs = authentication.place.signature != nil
        if signs, let id = environment["AWS_ACCESS_KEY_ID"], let secret = environment["AWS_SECRET_ACCESS_KEY"] {
            return (
                Secret(
                    [id, secret, environment["AWS_SESSION_TOKEN"]].joinedIfAny("\n") ?? "",
                    name: "AWS_SECRET_ACCESS_KEY"), .variable
            )
        }
        let key = signs ? nil : try accounts.keys.key(for: account)
        if let key, !key.isStored { return (key.secret, .variable) }
        if let command = account.keyCommand, !signs {
            return (
                need == .required
                    ? Secret(try KeyCommand.key(from: command, environment: environment), name: authentication.variable)
                    : placeholder, .variable
            )
        }
        if let signIn = try accounts.signIn(for: account) {
            return (Secret(signIn.standIn, name: authentication.variable), .signIn(signIn))
        }
        if let key { return (key.secret, .store) }
        guard authentication.isRequired else { return (nil, .none) }
        guard need == .optional else {
            throw Failure(
                RequestProblem.needsKey(
                    .init(
                        module: account.module.name, profile: account.profile, authentication: authentication,
                        sent: .nothing)))
        }
        return (placeholder, .none)
    }

    private func address(of module: Module, base: String, key: Secret?) throws -> URL {
        var text = environment[module.variable("URL")] ?? base
        // Searching for a whole word is slow the first time, so the brace of `{key-suffix}` is looked for first.
        if text.utf8.contains(UInt8(ascii: "{")), text.contains(Module.keySuffixMark) {
            text.replace(Module.keySuffixMark, with: try Self.suffix(of: key))
        }
        guard let url = URL(web: text) else {
            throw Failure(SystemProblem.malformedAddress(variable: module.variable("URL")))
        }
        return url
    }

    /// The suffix becomes a part of the host, so it must be short and plain, and not the key itself.
    private static func suffix(of key: Secret?) throws -> Substring {
        let parts = (key?.value ?? "").split(separator: "-")
        // With no key, as in a dry run, `DC` stands in for the data centre.
        let suffix = parts.isEmpty ? "DC" : parts.dropFirst().last ?? ""
        guard (1...12).contains(suffix.count), suffix.utf8.allSatisfy(\.isLetterOrDigit) else {
            throw Failure(RequestProblem.keyLacksSuffix(variable: key?.name ?? "the key"))
        }
        return suffix
    }
}

extension Module {
    /// The quota of a path below the base, or of a whole address.
    fileprivate func bucket(for typed: String) -> Pace.Bucket? {
        guard pace.buckets.contains(where: { !$0.pathPrefix.isEmpty }) else { return pace.buckets.first }
        let path = URL(web: typed)?.path() ?? (typed.hasPrefix("/") ? typed : "/" + typed)
        return pace.buckets.filter { path.hasPrefix($0.pathPrefix) }.max { $0.pathPrefix.count < $1.pathPrefix.count }
    }

    /// `APISH_NYT_URL` and its like.
    package func variable(_ suffix: String) -> String { "APISH_\(name.asVariable)_\(suffix)" }
}
