extension Verb {
    static let back: Verb = .init(
        name: "back", summary: "Undo the last line that changed the results",
        notes:
            "It goes up to \(Workspace.historySteps) steps, "
            + "and fewer once the responses behind them pass \(Workspace.historyBytes >> 20) MB.",
        examples: ["nyt top", "take 1", "back"], check: { _, check in check.noteBack() },
        action: .run { _, context in
            guard context.goBack() else {
                if context.settings.isDryRun { throw Stop.unsent }
                throw Failure.mistake("there are no earlier results to go back to")
            }
            if context.isLastStage { try context.printer.print(context.results()) }
        })
}
