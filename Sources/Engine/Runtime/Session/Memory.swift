import Failures
import Rows

/// One line's view of the workspace. Its changes reach the workspace only when the runner commits them.
package final class Memory {
    /// What the line did that bears on running it again.
    var trace: Transcript.Trace = .init()
    private(set) var current: Workspace.Current
    private let workspace: Workspace
    private var history: [Workspace.Current]
    private var newVariables: [String: Workspace.Variable] = [:]
    private var hasNewResults: Bool = false

    init(_ workspace: Workspace) {
        self.workspace = workspace
        (current, history) = (workspace.current, workspace.history)
    }

    private var variables: [String: Workspace.Variable] { workspace.variables.merging(newVariables) { _, new in new } }

    var variableNames: [String] { Array(variables.keys) }

    /// With those that a dry run has left unsent.
    var keptNames: [String] { variables.filter { if case .text = $0.value { false } else { true } }.keys.sorted() }

    package var keptResults: [String: Batch] { variables.compactMapValues(\.results) }

    /// In a dry run, a variable made from unsent results is unsent too.
    package func define(_ name: String, as value: () async throws -> Workspace.Variable) async throws {
        trace.setsVariables.insert(name)
        do {
            newVariables[name] = try await value()
        } catch Stop.skipped {
            newVariables[name] = .unsent
            throw Stop.skipped
        }
    }

    /// Returns whether there was anything to go back to.
    package func goBack() -> Bool {
        guard let earlier = history.popLast() else { return false }
        (current, hasNewResults) = (earlier, false)
        (trace.readsResults, trace.changesResults) = (true, true)
        return true
    }

    func variable(_ name: String) -> Workspace.Variable? {
        trace.readsVariables.insert(name)
        return newVariables[name] ?? workspace.variables[name]
    }

    /// The current results, for a stage that cannot do without.
    func stored() throws -> StoredResults {
        if !hasNewResults { trace.readsResults = true }
        switch current {
        case .results(let stored): return stored
        case .unsent: throw Stop.skipped
        case .none: throw Failure(RowProblem.noResults)
        }
    }

    func results() throws -> Batch { try stored().joined }

    func replace(with results: Batch) { replace(with: .results(StoredResults(results))) }

    /// However many of a line's stages change the results, `back` takes one step to undo them.
    func replace(with new: Workspace.Current) {
        if !hasNewResults, current.stored != nil { history.append(current) }
        (current, hasNewResults) = (new, true)
        trace.changesResults = true
    }

    func commit() {
        (workspace.current, workspace.history) = (current, history)
        workspace.variables.merge(exchange(&newVariables, with: [:])) { _, new in new }
    }

    /// Forgets the line's changes, and takes the workspace as it is now.
    func rollBack() {
        restoreResults()
        newVariables = [:]
    }

    /// A dry run of one line should not cost the results that the user has.
    func restoreResultsIfUnsent() {
        if case .unsent = current, workspace.current.stored != nil { restoreResults() }
    }

    private func restoreResults() { (current, history, hasNewResults) = (workspace.current, workspace.history, false) }
}
