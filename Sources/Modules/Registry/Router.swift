import Endpoints
import Essentials
import Failures
import ModuleKit
import Networking
import Platform
import Text

/// Works out where a command goes, with which key and at what pace.
package final class Router {
    private struct RouteName: Hashable {
        let module: String?
        let command: String
        let keyNeed: Route.KeyNeed
    }

    package let keys: KeyStore
    private let environment: Environment
    private let userAgent: String
    /// Worked out once for all the lines of a script.
    private var routes: [RouteName: Route] = [:]

    package init(environment: Environment, programVersion: String) {
        self.environment = environment
        keys = KeyStore(environment: environment)
        userAgent = "apish/\(programVersion)"
    }

    /// For whatever changes a key or a module.
    package func forgetRoutes() { routes = [:] }

    package func route(to module: Module?, command: Command, keys need: Route.KeyNeed) throws -> Route {
        let name = RouteName(module: module?.name, command: command.name, keyNeed: need)
        if let known = routes[name] { return known }
        let service = try service(for: module, base: command.route.base, keys: need)
        let pacing = try module.map { module in
            let buckets = module.pace.buckets.filter { command.route.path.hasPrefix($0.pathPrefix) }
            let bucket = buckets.max { $0.pathPrefix.count < $1.pathPrefix.count }
            return try self.pacing(of: module, bucket: bucket, hasKey: !service.credentials.isEmpty)
        }
        let isStored = module?.authentication?.variables.allSatisfy { environment[$0] == nil } == true
        let route = Route(
            module: module, command: command, service: service, pacing: pacing ?? Pacing(), hasStoredKey: isStored)
        routes[name] = route
        return route
    }

    package func service(for module: Module?, base: String? = nil, keys need: Route.KeyNeed) throws -> Service {
        var headers: Headers = ["User-Agent": userAgent, "Accept": "application/json, */*;q=0.5"]
        guard let module else { return Service(base: URL(literal: "http://localhost"), headers: headers) }
        headers.merge(module.headers)
        let credential = try credential(for: module, need: need)
        let address = try address(of: module, base: base ?? module.base, key: credential?.secret)
        return Service(base: address, headers: headers, credentials: credential.map { [$0] } ?? [])
    }

    package func pacing(of module: Module, bucket: Pace.Bucket?, hasKey: Bool) throws -> Pacing {
        var pacing = Pacing()
        pacing.pace = module.pace
        if let bucket {
            pacing.bucket = bucket.name
            pacing.rates = hasKey ? bucket.ratesWithKey : bucket.rates
        }
        let variable = module.variable("RATE")
        guard let text = environment[variable] else { return pacing }
        let texts = text.lowercased() == "off" ? [] : text.split(separator: ",")
        pacing.rates = texts.compactMap { Rate(String($0)) }
        pacing.isOverride = true
        guard pacing.rates.count == texts.count else { throw Failure(SystemProblem.malformedRate(variable: variable)) }
        return pacing
    }

    private func credential(for module: Module, need: Route.KeyNeed) throws -> Credential? {
        guard let authentication = module.authentication else { return nil }
        let placeholder = Credential(Secret("", name: authentication.variable), in: authentication.place)
        guard need != .placeholder else { return placeholder }
        if let key = try keys.key(for: module) { return Credential(key.secret, in: authentication.place) }
        guard authentication.isRequired else { return nil }
        guard need == .optional else {
            throw Failure(
                RequestProblem.needsKey(.init(module: module.name, authentication: authentication, sent: .nothing)))
        }
        return placeholder
    }

    private func address(of module: Module, base: String, key: Secret?) throws -> URL {
        var text = environment[module.variable("URL")] ?? base
        if text.contains(Module.keySuffixMark) { text.replace(Module.keySuffixMark, with: try Self.suffix(of: key)) }
        guard let url = URL(web: text) else {
            throw Failure(SystemProblem.malformedAddress(variable: module.variable("URL")))
        }
        return url
    }

    /// The suffix becomes a part of the host, so it must be short and plain, and not the key itself.
    private static func suffix(of key: Secret?) throws -> Substring {
        let parts = (key?.value ?? "").split(separator: "-")
        let suffix = parts.isEmpty ? "DC" : parts.dropFirst().last ?? ""
        guard (1...12).contains(suffix.count), suffix.utf8.allSatisfy(\.isLetterOrDigit) else {
            throw Failure(RequestProblem.keyLacksSuffix(variable: key?.name ?? "the key"))
        }
        return suffix
    }
}

extension Module {
    /// `APISH_NYT_URL` and its like.
    package func variable(_ suffix: String) -> String { "APISH_\(name.asVariable)_\(suffix)" }
}
