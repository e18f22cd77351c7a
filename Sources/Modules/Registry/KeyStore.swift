import Endpoints
import Essentials
import Failures
import JSON
import ModuleKit
import Networking
import Platform
import Text

/// Finds a module's key: in the environment, else in the file that `auth set` writes.
package final class KeyStore {
    private static let version: Int = 1

    package let file: File
    private let environment: Environment
    private var cached: (modified: Date?, keys: [String: String])?

    package init(environment: Environment) {
        self.environment = environment
        file = File(environment.directories.data) / "keys.json"
    }

    package func key(for account: Account) throws -> (secret: Secret, isStored: Bool)? {
        guard let authentication = account.authentication else { return nil }
        for name in authentication.variables {
            if let value = try environment[name].flatMap({ try Self.cleaned($0, source: name) }) {
                return (Secret(value, name: name), false)
            }
        }
        return try stored()[account.storeName].map { (Secret($0, name: authentication.variable), true) }
    }

    /// Whatever is known to be a key, also for a plugin that has not been read.
    func everyKey(alsoIn declared: [String]) -> [Secret] {
        let variables = environment.variables.filter { $0.key.namesASecret || declared.contains($0.key) }
        return variables.map { Secret($1.trimmed, name: $0) }
            + ((try? stored()) ?? [:]).map { Secret($1, name: $0.asVariable + "_KEY") }
    }

    /// Stores a key, or with `nil` removes it. Returns whether there was one before.
    @discardableResult
    package func set(_ key: String?, for module: String) throws -> Bool {
        try (file.folder / "keys.lock").whileLocked { _ in
            // A run that was killed may have left a file with keys in it.
            AtomicFileWriter.removeLeftovers(in: file.folder)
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
    package static func cleaned(_ text: String, source: String) throws -> String? {
        var key = String(text.drop { $0.isWhitespace || $0 == "\u{FEFF}" })
        while key.last?.isWhitespace == true { key.removeLast() }
        guard Headers.Field(name: "Key", value: key).isValid else {
            throw Failure(SystemProblem.controlCharacterInKey(source: source))
        }
        return key.isEmpty ? nil : key
    }

    /// A file that cannot be read is an error, so that it is never overwritten.
    private func stored() throws -> [String: String] {
        guard let modified = file.modified else { return [:] }
        if let cached, cached.modified == modified { return cached.keys }
        guard let json = try? JSON(parsing: file.data()), Self.isWellShaped(json) else {
            throw Failure(SystemProblem.damagedStore(path: file.path))
        }
        let keys = Dictionary(json["keys"].members.compactMap { name, key in key.scalar.map { (name, $0) } }) {
            _, last in last
        }
        cached = (modified, keys)
        return keys
    }

    /// Whether writing the keys back would lose nothing that the file has.
    private static func isWellShaped(_ json: JSON) -> Bool {
        json["version"].int == version && json["keys"].kind == .object && json.members.count == 2
            && json["keys"].members.allSatisfy { $0.value.scalar != nil }
    }
}
