import Essentials
import Failures
import Platform
import Synchronization
import Text

/// A `key-command` of the configuration, which is run once in a process.
enum KeyCommand {
    private static let keys: Mutex<[[String]: String]> = .init([:])

    /// The first line that it prints, as `pass` puts a password there.
    static func key(from command: String, environment: Environment) throws -> String {
        try keys.withLock { keys in
            let name = [command, environment["HOME"] ?? ""]
            if let known = keys[name] { return known }
            var program = Program(command, input: [], environment: environment.variables)
            program.output = .captured(limit: 1 << 16)
            let (status, output) = try program.run()
            guard status == 0,
                let key = String(decoding: output, as: UTF8.self).split(whereSeparator: \.isNewline).first?.trimmed,
                !key.isEmpty
            else {
                throw Failure(
                    SystemProblem.invalid("the key-command of config.yaml gave no key, and ended with status \(status)")
                )
            }
            keys[name] = key
            return key
        }
    }
}
