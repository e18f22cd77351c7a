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
        check: { operands, check in try operands.all("kept").forEach(check.requireKept) },
        action: .transform { stage in
            var lists = [try await stage.input.all()]
            for kept in try stage.operands.all("kept").map(stage.kept) {
                let headings = kept.ignoresCase ? lists.flatMap(\.columns).map(\.description) : []
                lists.append(kept.respellingHeadings(as: headings))
            }
            var all = lists[0].reshaped(lists.flatMap(\.rows), by: "append")
            all.declaredPaths = lists.flatMap { $0.ownColumns + $0.declaredPaths }.distinct()
            all.ownColumns =
                lists.contains(where: \.ownColumns.isEmpty)
                ? [] : lists.flatMap(\.ownColumns).distinct(by: \.description)
            // Columns that were chosen for these rows hold for those that follow, too.
            all.chosenColumns = all.chosenColumns.map { _ in
                lists.flatMap { $0.chosenColumns ?? [] }.distinct(by: \.description)
            }
            all.origin = lists.compactMap(\.origin).distinct().joinedIfAny(" and ")
            return .rows(all)
        })
}
