import ModuleKit
import Networking
import Platform

/// All that the shell is handed. It names no API, and reaches the world through nothing else.
package struct Host: Sendable {
    package let version: String
    package let environment: [String: String]
    package let console: any Console
    package let clock: any WallClock
    package let network: Network
    package let modules: [Module]
    package let manifests: [String: [UInt8]]

    package init(
        version: String, environment: [String: String], console: any Console, clock: any WallClock, network: Network,
        modules: [Module], manifests: [String: [UInt8]]
    ) {
        self.version = version
        self.environment = environment
        self.console = console
        self.clock = clock
        self.network = network
        self.modules = modules
        self.manifests = manifests
    }

    /// An empty variable counts as unset.
    func variable(_ name: String) -> String? { environment[name].flatMap { $0.isEmpty ? nil : $0 } }
}
