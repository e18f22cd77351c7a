import Rows
import Runtime
import Text

extension Provenance {
    /// Says, below rows that are the API's own, that it has more.
    package func remarkOnShortfall(to reporter: any Reporter, isQuiet: Bool) {
        guard let shortfall, hasMorePages || shortfall.isOutOfReach || isRenamed, !isReshaped else { return }
        guard !shortfall.isMeant else {
            return isQuiet ? () : reporter.note("Stopped after \(shortfall.extent), as asked.")
        }
        reporter.warn(RunProblem.hasMorePages(shortfall, canGoOn: !isRenamed))
    }
}
