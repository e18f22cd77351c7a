import JSON
import ModuleKit
import Text

extension Verb {
    static let keep: Verb = .init(
        name: "keep", summary: "Give the results a name",
        notes: "`use NAME` returns to them, and $NAME.3.login is a field in them.",
        parameters: [.operand("name", .variableName, "Letters, digits and _")],
        examples: ["github search users tom | keep toms", "echo $toms.3.login"],
        check: { operands, check in
            if let name = operands["name"] { check.define(name.text) } else { check.suspend() }
        },
        action: .run { operands, context in
            let name = operands.required("name").text
            try context.define(name) {
                let results = try context.results()
                if context.session.isInteractive {
                    context.reporter.note("Kept \(results.rows.count.counted("row")) as \(name).")
                }
                return .results(results)
            }
        })

    static let use: Verb = .init(
        name: "use", summary: "Return to kept results, or list their names",
        parameters: [.operand("name", Lookup.keptName.kind, "A name that `keep` gave", [])], traits: .makesResults,
        examples: ["nyt top | keep news", "use", "use news"],
        action: .run { operands, context in
            let kept = context.workspace.keptResults
            guard let name = operands["name"] else {
                let rows = kept.sorted { $0.key < $1.key }.map {
                    JSON(object: [("name", JSON($0)), ("rows", JSON($1.rows.count))])
                }
                return try context.list(Results(records: rows))
            }
            if case .unsent? = context.workspace.variables[name.text] { throw Stop.unsent }
            guard let results = kept[name.text] else {
                throw Failure.mistake(
                    "no results are kept as `\(name.text)`", at: name.span, suggestion: kept.keys.nearest(to: name.text)
                )
            }
            context.trace.readsVariables.insert(name.text)
            try context.produce(results)
        })
}
