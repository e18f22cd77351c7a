import BundledManifests
import Checker
import GitHub
import Gurunavi
import HotPepper
import ModuleKit
import NYT

/// What this program ships. A new Swift module is one more entry in `modules`.
package enum Catalog {
    package static let version: String = "2.0.0"
    package static let modules: [Module] = [NYT.module, Gurunavi.module, HotPepper.module, GitHub.module]
    package static let manifests: [String: [UInt8]] = BundledManifests.all
}
