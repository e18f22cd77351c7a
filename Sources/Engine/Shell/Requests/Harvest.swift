import Essentials
import ModuleKit

/// What some pages brought. After a failure, it holds the rows that came before.
struct Harvest: Sendable {
    var pager: Pager
    var rows: [any Model] = []
    /// Also counts rows that were printed and let go.
    var count: Int = 0
    var pages: Int = 0
    var bytes: Int = 0
    var isRecord: Bool = false
    var lastBody: Data?
    var notes: [String] = []
    var failure: Failure?
}
