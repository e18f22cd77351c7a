import Endpoints
import ModuleKit
import Networking

/// A command with its module's address, key and limits as they are in this session.
final class Route: Sendable {
    enum Keys {
        /// A missing key is an error, if the module needs one.
        case required
        /// For a dry run: the variable stands in for a missing key.
        case optional
        /// For a check or a replay, which look for no key.
        case placeholder
    }

    let module: Module?
    let command: Command
    let service: Service
    let pacing: Pacing

    init(module: Module?, command: Command, service: Service, pacing: Pacing) {
        self.module = module
        self.command = command
        self.service = service
        self.pacing = pacing
    }

    var hasKey: Bool { !service.credentials.isEmpty }
}
