import Checker
import JSON
import Language
import ModuleKit
import Platform
import Rows
import Runtime
import Text

extension Verb {
    static let fields: Verb = .init(
        name: "fields", summary: "Choose the columns, or list every path",
        notes: "Rows stay whole, so `open 3` and other paths still work. A path is headline.main, keywords[0].value "
            + "(from 0), or keywords.value for every element. NAME=PATH gives a column a name that later stages can use.",
        usage: "fields [[NAME=]PATH…]",
        parameters: [
            .operand("path", .path, "A column; with none, the paths are listed with a type and a sample", .repeatable)
        ],
        traits: [.takesOnlyWords, .streamsRows, .openToAssistants],
        examples: [
            "nyt search congress | fields", "fields headline.main word_count", "fields title=headline.main | take 2",
        ],
        action: .transform { stage in
            guard !stage.operands.values.isEmpty else {
                return .answer(listing(ofPathsIn: try await stage.input.all(.anyRows)), shownAs: .listing)
            }
            let columns = zip(stage.operands.values, stage.call.operandWords).map { ChosenColumn($0, typedAs: $1) }
            // Whether a word is one key or a name and a path shows only in the rows.
            let settled = try stage.input.take(.anyRows).map { page in
                for column in columns { column.settle(by: page) }
                return page
            }
            return .rows(settled.settling(columns.map(\.source)).map { choose(columns, in: $0) })
        })

    private static func choose(_ columns: [ChosenColumn], in page: Batch) -> Batch {
        var chosen = page
        chosen.schema.show(columns.map { $0.name.map(JSONPath.init(key:)) ?? $0.source.path }, as: .chosen)
        let renamed = columns.compactMap { column in column.name.map { (name: $0, path: column.source.path) } }
        guard !renamed.isEmpty else { return chosen }
        chosen.rows = page.rows.map { row in
            row.replacing(json: row.json.setting(renamed.map { ($0, row.json[path: $1]) }))
        }
        for (name, path) in renamed where !page.schema.holdsOnlyText(at: path) { chosen.schema.add(typed: name) }
        if !page.provenance.isReshaped { chosen.provenance.continuation = .renamed }
        return chosen
    }

    private static func listing(ofPathsIn results: Batch) -> Batch {
        let records = PathCatalog(results.rows).entries.filter { !$0.hasChildren }.map { entry -> JSON in
            [
                "path": JSON(entry.path), "type": JSON(entry.kinds.joinedIfAny(" or ") ?? "null"),
                "sample": JSON(entry.sample.display.singleLine.cut(to: 100)),
            ]
        }
        return Batch(records: records)
    }
}

/// `PATH` or `NAME=PATH`.
private final class ChosenColumn {
    let source: Column
    /// `nil` where the column keeps its path.
    private(set) var name: String?
    private let whole: String

    init(_ operand: Operand, typedAs word: Word) {
        whole = operand.text
        // An `=` from an expansion names nothing, nor does one within a quoted key.
        let typed = word.text { _ in "" }
        let middle = typed.utf8.contains(UInt8(ascii: "=")) ? whole.firstIndex(of: "=") : nil
        guard let middle, middle > whole.startIndex, whole.last != "=", !whole[..<middle].contains("\"") else {
            source = Column(JSONPath(whole), at: operand.span)
            return
        }
        name = String(whole[..<middle])
        source = Column(JSONPath(String(whole[middle...].dropFirst())), at: word.assignment?.value.span ?? operand.span)
    }

    /// A key that is spelt like the whole word comes first.
    func settle(by page: Batch) {
        guard name != nil, !source.isKnown, page.knownPath(JSONPath(whole)) != nil else { return }
        name = nil
        source.respell(as: whole)
    }
}
