import ModuleKit
import Text

/// The current results, those before them, and the variables. A line works on a copy, which a failure throws away.
struct Workspace {
    enum Current {
        case none
        /// A dry run stands where results would.
        case unsent
        case results(Results)
    }

    enum Variable {
        case text(String)
        case results(Results)
        case unsent
    }

    /// `back` goes this many steps, and fewer once the responses behind them pass ``historyBytes``.
    static let historySteps: Int = 20
    static let historyBytes: Int = 256 << 20

    var current: Current = .none
    var variables: [String: Variable] = [:]
    /// Oldest first.
    var history: [Current] = []

    var results: Results? { current.results }

    var keptResults: [String: Results] {
        variables.compactMapValues { if case .results(let results) = $0 { results } else { nil } }
    }

    mutating func trimHistory(to steps: Int) {
        history.removeFirst(max(history.count - steps, 0))
        while history.count > 1, weight > Self.historyBytes { history.removeFirst() }
    }

    /// Results that were made from each other share their bytes.
    private var weight: Int {
        history.compactMap(\.results?.source).distinct(by: ObjectIdentifier.init).reduce(0) { $0 + $1.bytes }
    }
}

extension Workspace.Current {
    var results: Results? { if case .results(let results) = self { results } else { nil } }
}
