import Failures
import Rows

/// One line's changes to the workspace, which are undone if the line fails.
package final class Memory {
    /// What the line did that bears on running it again.
    var trace: Transcript.Trace = .init()

    private let workspace: Workspace
    private var currentBefore: Workspace.Current
    private var historyBefore: [Workspace.Current]
    private var variablesBefore: [(name: String, value: Workspace.Variable?)] = []
    private var hasNewResults: Bool = false

    init(_ workspace: Workspace) {
        self.workspace = workspace
        currentBefore = workspace.current
        historyBefore = workspace.history
    }

    var current: Workspace.Current { workspace.current }
    var variableNames: [String] { Array(workspace.variables.keys) }
    var keptNames: [String] {
        workspace.variables.filter { if case .text = $0.value { false } else { true } }.keys.sorted()
    }
    package var keptResults: [String: Results] { workspace.keptResults }

    /// In a dry run, a variable made from unsent results is unsent too.
    package func define(_ name: String, as value: () async throws -> Workspace.Variable) async throws {
        trace.setsVariables.insert(name)
        variablesBefore.append((name, workspace.variables[name]))
        do {
            workspace.variables[name] = try await value()
        } catch Stop.skipped {
            workspace.variables[name] = .unsent
            throw Stop.skipped
        }
    }

    /// Returns whether there was anything to go back to.
    package func goBack() -> Bool {
        guard let earlier = workspace.history.popLast() else { return false }
        workspace.current = earlier
        hasNewResults = false
        trace.readsResults = true
        trace.changesResults = true
        return true
    }

    func variable(_ name: String) -> Workspace.Variable? {
        trace.readsVariables.insert(name)
        return workspace.variables[name]
    }

    /// The current results, for a stage that cannot do without.
    func stored() throws -> StoredResults {
        if !hasNewResults { trace.readsResults = true }
        switch workspace.current {
        case .results(let stored): return stored
        case .unsent: throw Stop.skipped
        case .none: throw Failure(RowProblem.noResults)
        }
    }

    func results() throws -> Results { try stored().joined }

    func replace(with results: Results) {
        var whole = results
        whole.isLast = true
        whole.isLive = false
        replace(with: .results(StoredResults(whole)))
    }

    /// However many of a line's stages change the results, `back` takes one step to undo them.
    func replace(with new: Workspace.Current) {
        if !exchange(&hasNewResults, with: true), workspace.current.stored != nil {
            workspace.history.append(workspace.current)
        }
        workspace.current = new
        trace.changesResults = true
    }

    /// Makes what has been done so far stand, whatever becomes of the line.
    func commit() {
        currentBefore = workspace.current
        historyBefore = workspace.history
        variablesBefore = []
    }

    func rollBack() {
        restoreResults()
        for (name, value) in variablesBefore.reversed() { workspace.variables[name] = value }
    }

    /// A dry run of one line should not cost the results that the user has.
    func restoreResultsIfUnsent() {
        if case .unsent = workspace.current, currentBefore.stored != nil { restoreResults() }
    }

    private func restoreResults() {
        workspace.current = currentBefore
        workspace.history = historyBefore
        hasNewResults = false
    }
}
