import Endpoints
import ModuleKit
import Networking

/// A command with its module's address, key and limits as they are now.
package final class Route: Sendable {
    /// What to do about a module's key.
    package enum KeyNeed {
        /// A missing key is an error, if the module needs one.
        case required
        /// For a dry run: the variable stands in for a missing key.
        case optional
        /// For a check or a replay, which look for no key.
        case placeholder
    }

    /// `nil` for a request to any address, such as `get`.
    package let module: Module?
    package let command: Command
    package let service: Service
    package let pacing: Pacing
    /// Whether the key is from the store, not from a variable.
    package let hasStoredKey: Bool

    init(module: Module?, command: Command, service: Service, pacing: Pacing, hasStoredKey: Bool) {
        self.module = module
        self.command = command
        self.service = service
        self.pacing = pacing
        self.hasStoredKey = hasStoredKey
    }

    /// `github repos`, or `get`.
    package var name: String { [module?.name, command.name].joinedIfAny(" ") ?? "" }
}
