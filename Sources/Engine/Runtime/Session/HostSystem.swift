import ModuleKit
import Networking
import Platform
import Rows
import Values

/// All that a session is handed of the program. It names no API, and has no way to print.
package struct HostSystem: Sendable {
    package let version: String
    package let environment: Environment
    package let clock: any WallClock
    package let network: Network
    package let modules: [Module]
    package let manifests: [String: [UInt8]]
    /// Where the tasks of requests that run side by side should run.
    package let requestExecutor: (any TaskExecutor)?

    package init(
        version: String, environment: Environment, clock: any WallClock, network: Network, modules: [Module],
        manifests: [String: [UInt8]], requestExecutor: (any TaskExecutor)? = nil
    ) {
        self.version = version
        self.environment = environment
        self.clock = clock
        self.network = network
        self.modules = modules
        self.manifests = manifests
        self.requestExecutor = requestExecutor
    }

    /// Under a replay, relative dates count from the day of the recording.
    package var calendar: LocalCalendar {
        let (clock, recording) = (clock, network.recording)
        return LocalCalendar(
            zone: clock.zone, today: { recording?.day(in: clock.zone) ?? Day(containing: clock.now, zone: clock.zone) },
            now: { recording?.start ?? clock.now })
    }
}
