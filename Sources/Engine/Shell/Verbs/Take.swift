import ModuleKit

extension Verb {
    static let take: Verb = .init(
        name: "take", summary: "Keep the first rows", parameters: [.operand("n", .count(from: 0), "How many")],
        traits: .makesResults,
        examples: ["nyt top | take 3"],
        action: .run { operands, context in
            let count = operands.required("n").number
            let results = try count > context.results().rows.count ? context.resultsSoFar() : context.results()
            var taken = results.reshaped(Array(results.rows.prefix(count)), by: "take")
            // The first rows of a page are the first rows of all pages.
            if case .pages = results.sequel, count <= results.rows.count { taken.shortfall = nil }
            try context.produce(taken)
        })
}
