import Checker
import Failures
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
            + "(from 0), or keywords.value for every element. NAME=PATH gives a column a name that later stages can use. "
            + "+PATH and -PATH add a column to those shown or take one away, and owner.* is every member. `fields ~ WORD` lists only the paths that hold the word.",
        usage: "fields [[NAME=]PATH… | ~ WORD]",
        parameters: [
            .operand(
                "path", .path,
                "A column; with none, the paths are listed with a type, a sample, and how many rows and values they have",
                .repeatable)
        ],
        traits: [.takesOnlyWords, .streamsRows, .openToAssistants],
        examples: [
            "nyt search congress | fields", "fields headline.main word_count", "fields title=headline.main | take 2",
            "fields ~ date", "fields +byline.* -title",
        ],
        action: .transform { stage in
            let words = stage.operands.values.map(\.text)
            guard !words.isEmpty, stage.call.operandWords[0].keyword != "~" else {
                return .answer(
                    listing(ofPathsIn: try await stage.input.all(.anyRows), holding: words.dropFirst()),
                    shownAs: .listing)
            }
            var columns = zip(stage.operands.values, stage.call.operandWords).map { ChosenColumn($0, typedAs: $1) }
            if words.contains(where: { $0.hasPrefix("+") || $0.hasPrefix("-") || $0.hasSuffix("*") }) {
                let results = try await stage.input.all(.anyRows)
                columns = try edited(columns, typedAs: stage.operands.values, in: results)
            }
            // Whether a word is one key or a name and a path shows only in the rows.
            let settled = try stage.input.take(.anyRows).map { page in
                for column in columns { column.settle(by: page) }
                return page
            }
            return .rows(settled.settling(columns.map(\.source)).map { try choose(columns, in: $0) })
        })

    /// Works out `+PATH`, `-PATH` and `PATH.*`. A key that is spelt like the whole word, such as `+1`, comes first.
    private static func edited(_ columns: [ChosenColumn], typedAs operands: [Operand], in results: Batch) throws
        -> [ChosenColumn]
    {
        func isKey(_ word: String) -> Bool { results.knownPath(JSONPath(word)) != nil }
        func paths(_ text: String, at span: Span?) throws -> [JSONPath] {
            guard text == "*" || text.hasSuffix(".*") else { return [try results.path(text, at: span)] }
            guard text != "*" else { return results.allKeys }
            let parent = try results.path(String(text.dropLast(2)), at: span)
            return results.rows.flatMap { parent.values(in: $0.json) }.flatMap(\.members).map(\.key).distinct().map {
                JSONPath(JSONPath.text(of: $0, under: parent.description))
            }
        }
        let startsFromShown = "+-".contains(operands[0].text.first ?? " ") && !isKey(operands[0].text)
        var chosen = startsFromShown ? results.columns.map(ChosenColumn.init) : []
        for (column, operand) in zip(columns, operands) {
            let text = operand.text
            guard !isKey(text), text.hasPrefix("+") || text.hasPrefix("-") || text.hasSuffix("*") else {
                chosen.append(column)
                continue
            }
            let named = try paths("+-".contains(text.first ?? " ") ? String(text.dropFirst()) : text, at: operand.span)
            chosen.removeAll { column in named.contains { $0.description == column.source.path.description } }
            if !text.hasPrefix("-") { chosen += named.map(ChosenColumn.init) }
        }
        guard !chosen.isEmpty || results.rows.isEmpty else { throw Failure(VerbProblem.noColumnLeft) }
        return chosen
    }

    private static func choose(_ columns: [ChosenColumn], in page: Batch) throws -> Batch {
        var chosen = page
        chosen.schema.show(columns.map { $0.name.map(JSONPath.init(key:)) ?? $0.source.path }, as: .chosen)
        let renamed = columns.compactMap { column in column.name.map { (name: $0, path: column.source.path) } }
        guard !renamed.isEmpty else { return chosen }
        for (name, path) in renamed {
            chosen.rows = try chosen.rows(setting: name) { $1.add(page.rows[$0].json[path: path]) }
        }
        for (name, path) in renamed where !page.schema.holdsOnlyText(at: path) { chosen.schema.add(typed: name) }
        if !page.provenance.isReshaped { chosen.provenance.continuation = .renamed }
        return chosen
    }

    private static func listing(ofPathsIn results: Batch, holding words: ArraySlice<String>) -> Batch {
        let entries = PathCatalog(results.rows, counting: true).entries.filter { entry in
            !entry.hasChildren && words.allSatisfy { entry.path.lowercased().contains($0.lowercased()) }
        }
        let records = entries.map { entry -> JSON in
            [
                "path": JSON(entry.path), "type": JSON(entry.kinds.joinedIfAny(" or ") ?? "null"),
                "sample": JSON(entry.sample.display.singleLine.cut(to: 100)),
                "rows": JSON(entry.rowCount),
                "values": entry.valueCount.map { JSON($0) } ?? JSON("\(PathCatalog.mostValues.grouped)+"),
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

    init(_ path: JSONPath) { (whole, source) = (path.description, Column(path, at: nil)) }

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
