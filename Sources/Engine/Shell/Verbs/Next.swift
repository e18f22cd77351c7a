import Endpoints

extension Verb {
    static let next: Verb = .init(
        name: "next", summary: "Fetch the next page and add it",
        notes: "Only the new rows print. The earlier ones stay, with their numbers.", traits: .makesResults,
        examples: ["nyt search congress", "next"],
        action: .run { _, context in
            let results = try context.results()
            switch results.sequel {
            case .reshaped(let verb):
                throw Failure.mistake(
                    "`next` cannot add to results that `\(verb)` has changed",
                    advice: "Fetch with --all first, or go `back` to the page.")
            case .none:
                context.reporter.note("There are no more pages.")
                guard context.isLastStage, context.settings.output != .raw else { return }
                try context.printer.printRows(of: results, from: results.rows.count)
            case .pages(let pager) where context.settings.isDryRun:
                if pager.spare.isEmpty { try context.printDryRun(of: [(pager.endpoint().request, pager.inquiry)]) }
                context.replace(with: .unsent)
            case .pages(let pager):
                _ = try context.clearToSend([pager.inquiry])
                try await context.fetch(pager, wanted: nil, addingTo: results)
            }
        })
}
