import Checker
import JSON
import Rows
import Runtime

extension Verb {
    static let use: Verb = .init(
        name: "use", summary: "Return to kept results, or list their names",
        parameters: [.operand("name", .keptName, "A name that `keep` gave", [])],
        traits: [.makesResults, .openToAssistants],
        examples: ["nyt top | keep news", "use", "use news"],
        action: .remember { stage, memory in
            if let name = stage.operands["name"] { return .rows(try stage.expander.kept(name.text, at: name.span)) }
            let records = memory.keptResults.sorted { $0.key < $1.key }.map { name, results -> JSON in
                ["name": JSON(name), "rows": JSON(results.rows.count)]
            }
            return .answer(Batch(records: records), shownAs: .listing)
        })
}
