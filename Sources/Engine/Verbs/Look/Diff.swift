import Checker
import Essentials
import Failures
import JSON
import ModuleKit
import Rows
import Runtime
import Values

extension Verb {
    static let diff: Verb = .init(
        name: "diff", summary: "Show where two rows differ", usage: "diff N M",
        parameters: [.rowNumbers], traits: [.givesAnswer, .openToAssistants],
        examples: ["github repos mira-example | diff 1 2"],
        action: .transform { stage in
            let rows = try await stage.input.all(.anyRows).rows(numbered: stage.operands.values)
            guard rows.count == 2, rows[0].number != rows[1].number else {
                throw Failure(UsageProblem.wrongForm(usage: "diff N M"))
            }
            let leaves = rows.map { Self.leaves(of: $0.row.json) }
            let sides = leaves.map { Dictionary($0) { first, _ in first } }
            let names = rows.map { "$\($0.number)" }
            let differences = leaves.joined().map(\.path).distinct().compactMap { path -> JSON? in
                let values = sides.map { $0[path] ?? .null }
                return values[0].contents == values[1].contents
                    ? nil : JSON(object: [("path", JSON(path))] + zip(names, values))
            }
            var listing = Batch(records: differences)
            listing.schema.show((["path"] + names).map(JSONPath.init(key:)), as: .chosen)
            return .answer(listing, shownAs: .listing)
        })

    private static func leaves(of row: JSON) -> [(path: String, value: JSON)] {
        row.scalar == nil ? row.outline().filter { !$0.hasChildren }.map { ($0.path, $0.value) } : [("value", row)]
    }
}
