import Endpoints
import Essentials
import JSON
import ModuleKit
import Networking
import Platform
import Text

/// Finds a module's key: in the environment, else in the file that `auth set` writes.
final class KeyStore {
    private static let version: Int = 1

    let file: File
    private let host: Host
    private var cached: (modified: Date?, keys: [String: String])?

    init(host: Host) {
        self.host = host
        file = File(Directories(environment: host.environment).data) / "keys.json"
    }

    func key(for module: Module) throws -> (secret: Secret, isStored: Bool)? {
        guard let authentication = module.authentication else { return nil }
        for name in authentication.variables {
            if let value = try host.variable(name).flatMap({ try Self.cleaned($0, source: name) }) {
                return (Secret(value, name: name), false)
            }
        }
        return try stored()[module.name].map { (Secret($0, name: authentication.variable), true) }
    }

    /// Whatever is known to be a key, also for a plugin that has not been read.
    func everyKey(of modules: [Module]) -> [Secret] {
        let declared = modules.flatMap { $0.authentication?.variables ?? [] }
        let variables = host.environment.filter { $0.key.namesASecret || declared.contains($0.key) }
        return variables.map { Secret($1.trimmed, name: $0) }
            + ((try? stored()) ?? [:]).map { Secret($1, name: $0.asVariable + "_KEY") }
    }

    /// Stores a key, or with `nil` removes it. Returns whether there was one before.
    @discardableResult
    func set(_ key: String?, for module: String) throws -> Bool {
        try (file.folder / "keys.lock").whileLocked { _ in
            cached = nil
            var keys = try stored()
            let old = exchange(&keys[module], with: key)
            let content: JSON = [
                "version": JSON(Self.version), "keys": JSON(object: keys.sorted(by: <).map { ($0, JSON($1)) }),
            ]
            try file.replace(isPrivate: true) { try $0.line(content.description) }
            cached = nil
            return old != nil
        }
    }

    /// A key without the line ending or the spaces that copying leaves around it.
    static func cleaned(_ text: String, source: String) throws -> String? {
        var key = String(text.drop { $0.isWhitespace || $0 == "\u{FEFF}" })
        while key.last?.isWhitespace == true { key.removeLast() }
        guard Headers.Field(name: "Key", value: key).isValid else {
            throw Failure.mistake("\(source) holds a control character, so it is no key")
        }
        return key.isEmpty ? nil : key
    }

    /// A file that cannot be read is an error, so that it is never overwritten.
    private func stored() throws -> [String: String] {
        guard let modified = file.modified else { return [:] }
        if let cached, cached.modified == modified { return cached.keys }
        guard let json = try? JSON(parsing: file.data()), json["version"].int == Self.version else {
            throw Failure(
                .failure, "\(file.path) is damaged, or from a later apish; mend it, or remove it and set the keys again"
            )
        }
        let keys = Dictionary(json["keys"].members.compactMap { name, key in key.scalar.map { (name, $0) } }) {
            _, last in last
        }
        cached = (modified, keys)
        return keys
    }
}
