import Checker
import Failures
import Rows
import Runtime

extension Verb {
    static let back: Verb = .init(
        name: "back", summary: "Undo the last line that changed the results",
        notes: "It goes up to \(Workspace.historySteps) steps, "
            + "and fewer once the responses behind them pass \(Workspace.historyBytes >> 20) MB.",
        examples: ["nyt top", "take 1", "back"],
        plan: { _, planner in
            planner.noteBack()
            return .remember { stage, memory in
                if memory.goBack() { return .sameRows }
                throw stage.settings.isDryRun ? Stop.skipped : Failure(RowProblem.noEarlierResults)
            }
        })
}
