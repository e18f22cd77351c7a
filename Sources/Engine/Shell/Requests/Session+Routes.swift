import Endpoints
import Essentials
import ModuleKit
import Networking
import Text

struct RouteName: Hashable {
    let module: String?
    let command: String
    let keys: Route.Keys
}

extension Session {
    /// With no module, the route is that of `get`.
    func route(to module: Module?, command: Command, keys need: Route.Keys) throws -> Route {
        let name = RouteName(module: module?.name, command: command.name, keys: need)
        if let known = routes[name] { return known }
        let service = try service(for: module, base: command.route.base, keys: need)
        let buckets = (module?.pace.buckets ?? []).filter { command.route.path.hasPrefix($0.pathPrefix) }
        let bucket = buckets.max { $0.pathPrefix.count < $1.pathPrefix.count }
        let pacing = try module.map { try self.pacing(of: $0, bucket: bucket, hasKey: !service.credentials.isEmpty) }
        let route = Route(module: module, command: command, service: service, pacing: pacing ?? Pacing())
        routes[name] = route
        return route
    }

    func service(for module: Module?, base: String? = nil, keys need: Route.Keys) throws -> Service {
        var headers: Headers = ["User-Agent": "apish/\(host.version)", "Accept": "application/json, */*;q=0.5"]
        guard let module else { return Service(base: URL(literal: "http://localhost"), headers: headers) }
        headers.merge(module.headers)
        let credential = try credential(for: module, need: need)
        let address = try address(of: module, base: base ?? module.base, key: credential?.secret)
        return Service(base: address, headers: headers, credentials: credential.map { [$0] } ?? [])
    }

    func pacing(of module: Module, bucket: Pace.Bucket?, hasKey: Bool) throws -> Pacing {
        var pacing = Pacing()
        pacing.pace = module.pace
        if let bucket {
            pacing.bucket = bucket.name
            pacing.rates = hasKey ? bucket.ratesWithKey : bucket.rates
        }
        let variable = module.variable("RATE")
        guard let text = host.variable(variable) else { return pacing }
        let texts = text.lowercased() == "off" ? [] : text.split(separator: ",")
        pacing.rates = texts.compactMap { Rate(String($0)) }
        pacing.isOverride = true
        guard pacing.rates.count == texts.count else {
            throw Failure.mistake("\(variable) must be like 10/min or 5/s, or off")
        }
        return pacing
    }

    private func credential(for module: Module, need: Route.Keys) throws -> Credential? {
        guard let authentication = module.authentication else { return nil }
        let placeholder = Credential(Secret("", name: authentication.variable), in: authentication.place)
        guard need != .placeholder else { return placeholder }
        if let key = try keys.key(for: module) { return Credential(key.secret, in: authentication.place) }
        guard authentication.isRequired else { return nil }
        guard need == .optional else {
            throw Failure.mistake(
                "\(module.name) needs a key: set \(authentication.variable), or run `auth set \(module.name)`",
                advice: [authentication.advice, "`apish --demo` shows made-up samples with no key."].joinedIfAny("\n"))
        }
        return placeholder
    }

    private func address(of module: Module, base: String, key: Secret?) throws -> URL {
        var text = host.variable(module.variable("URL")) ?? base
        if text.contains(Module.keySuffixMark) {
            let parts = (key?.value ?? "").split(separator: "-")
            // The suffix becomes a part of the host, so it must be short and plain, and not the key itself.
            let suffix = parts.isEmpty ? "DC" : parts.dropFirst().last ?? ""
            guard (1...12).contains(suffix.count), suffix.utf8.allSatisfy(\.isLetterOrDigit) else {
                throw Failure.mistake("\(key?.name ?? "the key") must end in a hyphen and its data centre, as in …-us7")
            }
            text.replace(Module.keySuffixMark, with: suffix)
        }
        guard let url = URL(web: text) else {
            throw Failure.mistake("\(module.variable("URL")) is no http or https address")
        }
        return url
    }
}

extension Module {
    /// `APISH_NYT_URL` and its like.
    func variable(_ suffix: String) -> String { "APISH_\(name.asVariable)_\(suffix)" }
}
