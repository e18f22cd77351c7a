import Formats
import JSON
import ModuleKit
import Platform
import Rendering
import Text

extension Verb {
    static let fields: Verb = .init(
        name: "fields", summary: "Choose the columns, or list every path",
        notes:
            "Rows stay whole, so `open 3` and other paths still work. A path is headline.main, "
            + "keywords[0].value (from 0), "
            + "or keywords.value for every element.",
        parameters: [
            .operand("path", .path, "A column; with none, the paths are listed with a type and a sample", .repeatable)
        ],
        traits: .takesOnlyWords, examples: ["nyt search congress | fields", "fields headline.main word_count"],
        action: .run { operands, context in
            var results = try context.results()
            guard operands.values.isEmpty else {
                results.chosenColumns = try operands.values.map(results.path)
                return try context.produce(results)
            }
            let entries = PathCatalog(results.rows).entries.filter { !$0.hasChildren }.map { entry -> JSON in
                let type = entry.kinds.joinedIfAny(" or ") ?? "null"
                return [
                    "path": JSON(entry.path), "type": JSON(type),
                    "sample": JSON(entry.sample.display.singleLine.cut(to: 100)),
                ]
            }
            try context.list(Results(records: entries))
        })
}
