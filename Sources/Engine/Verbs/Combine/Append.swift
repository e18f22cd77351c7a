import Checker
import JSON
import ModuleKit
import Rows
import Runtime
import Text

extension Verb {
    static let append: Verb = .init(
        name: "append", summary: "Put kept rows after these",
        parameters: [.operand("kept", .keptName, "A name that `keep` gave", [.required, .repeatable])],
        traits: [.makesResults, .openToAssistants],
        examples: ["nyt top science | keep science | count", "nyt top | append science"],
        plan: { operands, planner in
            try operands.all("kept").forEach(planner.requireKept)
            return .transform { stage in
                var lists = [try await stage.input.all()]
                for name in stage.operands.all("kept") {
                    let kept = try stage.kept(name.text, at: name.span, need: .page)
                    lists.append(
                        kept.respellingHeadings(
                            as: kept.schema.isSheet ? lists.flatMap(\.columns).map(\.description) : []))
                }
                var all = lists[0].reshaped(lists.flatMap(\.rows), by: "append")
                all.schema = schema(of: lists.map(\.schema))
                all.provenance.origin = lists.compactMap(\.provenance.origin).distinct().joinedIfAny(" and ")
                let shortfalls = lists.compactMap(\.provenance.shortfall)
                all.provenance.shortfall = shortfalls.first { !$0.isMeant } ?? shortfalls.first
                return .rows(all)
            }
        })

    private static func schema(of schemas: [Schema]) -> Schema {
        var joined = schemas[0]
        if joined.selection == .chosen {
            // Columns that were chosen for these rows hold for those that follow, too.
            joined.show(schemas.flatMap { $0.chosenColumns ?? [] }.distinct(by: \.description), as: .chosen)
        } else if schemas.allSatisfy({ $0.fixedColumns != nil }) {
            joined.show(schemas.flatMap(\.shown).distinct(by: \.description), as: .declared)
        } else {
            joined.show([], as: .everyKey)
        }
        joined.know(schemas.flatMap(\.known).distinct())
        joined.sources = schemas.flatMap(\.sources)
        return joined
    }
}
