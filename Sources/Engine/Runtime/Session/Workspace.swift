import JSON
import Rows
import Text

/// The current results, those before them, and the variables.
package final class Workspace {
    package enum Current {
        case none
        /// A dry run stands where results would.
        case unsent
        case results(StoredResults)

        var isNone: Bool { if case .none = self { true } else { false } }
        var stored: StoredResults? { if case .results(let stored) = self { stored } else { nil } }
    }

    package enum Variable {
        case text(String)
        /// Text that came from a row, and so is not trusted as a file's name.
        case field(String)
        case results(Batch)
        case unsent

        var results: Batch? { if case .results(let results) = self { results } else { nil } }
    }

    /// `back` goes this many steps, and fewer once the responses behind them pass ``historyBytes``.
    package static let historySteps: Int = 20
    package static let historyBytes: Int = 256 << 20

    var current: Current = .none
    var variables: [String: Variable]
    /// Oldest first.
    var history: [Current] = []

    init(variables: [String: String]) { self.variables = variables.mapValues(Variable.text) }

    package var results: Batch? {
        get { current.stored?.joined }
        set { current = newValue.map { .results(StoredResults($0)) } ?? .none }
    }

    package var rowCount: Int? { current.stored?.count }

    package func shareVariables(of other: Workspace) { variables = other.variables }

    package var keptResults: [String: Batch] {
        variables.compactMapValues(\.results)
    }

    func trimHistory(to steps: Int) {
        history.removeFirst(max(history.count - steps, 0))
        while history.count > 1, historyWeight > Self.historyBytes { history.removeFirst() }
    }

    /// Results that were made from each other share their bytes.
    private var historyWeight: Int {
        history.reduce(into: [:]) { $0.merge($1.stored?.storage ?? [:], uniquingKeysWith: max) }.values.reduce(0, +)
    }
}
