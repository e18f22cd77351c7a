import Language
import ModuleKit

extension Verb {
    static let each: Verb = .init(
        name: "each", summary: "Make a request for every row",
        notes:
            "$.PATH is a field of the row. Several requests run at once (--jobs), "
            + "and their results are joined in the order of the rows. "
            + "A failure stops it; with --keep-going, the other rows pass on.",
        usage: "each COMMAND…", traits: [.takesRequest, .makesResults],
        examples: ["github search users tom | take 3 | each github user $.login | fields login followers"],
        action: .run { operands, context in
            guard let call = operands.call.inner.first, let route = try context.route(of: call) else { return }
            if !call.words.flatMap(\.expansions).contains(where: \.isCurrentRow) {
                context.reporter.warn("the request is the same for every row; $.PATH stands for a field of the row")
            }
            var fanOut = FanOut(call: call, route: route, context: context)
            try await fanOut.run(over: context.resultsSoFar().rows)
        })
}
