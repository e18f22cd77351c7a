import Rows
import Runtime
import Text

extension Results {
    /// Says, below rows that are the API's own, that it has more.
    package func remarkOnShortfall(to reporter: any Reporter, isQuiet: Bool) {
        guard let shortfall, hasMorePages || shortfall.isOutOfReach || isRenamed, !isReshaped else { return }
        guard !shortfall.isByLimit else {
            return isQuiet ? () : reporter.note("Stopped at the limit, after \(shortfall.extent).")
        }
        reporter.warn(
            "this is \(shortfall.extent)"
                + (shortfall.isOutOfReach
                    ? (shortfall.total == nil ? ", and the API has more" : " that the API counts")
                    : isRenamed ? "; --all fetches more" : "; `next` or --all fetches more"))
    }
}
