import Checker
import Essentials
import Failures
import Formats
import JSON
import Language
import ModuleKit
import Rows
import Runtime
import Values

extension Verb {
    private static let diffUsage: String = "diff N M | diff KEPT on PATH[,PATH]"

    static let diff: Verb = .init(
        name: "diff", summary: "Show where two rows differ, or how the rows differ from kept ones",
        notes:
            "Against kept rows, it gives the paths after `on`, `change` (added, removed or changed), `path`, `old` and `new`: a row for each value that changed. An array is one value there.",
        usage: diffUsage,
        parameters: [
            .operand(
                "word", .rowNumbersOrPath, "Two rows' numbers; or a kept name, `on` and what tells rows apart",
                [.required, .repeatable])
        ],
        traits: [.openToAssistants, .takesOnlyWords],
        examples: ["github repos mira-example | diff 1 2", "keep before | skip 1 | diff before on name"],
        plan: { operands, planner in
            let words = operands.call.operandWords
            guard words.count == 3, words[1].keyword?.lowercased() == "on" else {
                return .transform(differenceOfTwoRows)
            }
            if words[0].literal != nil, let name = operands.values.first { try planner.requireKept(name) }
            return .transform { stage in
                let (name, key) = (stage.operands.values[0], stage.operands.values[2])
                let (new, old) = (
                    try await stage.input.all(.wholeList), try stage.kept(name.text, at: name.span, need: .wholeList)
                )
                let paths = try key.text.split(separator: ",").map {
                    try (new.rows.isEmpty ? old : new).path(String($0), at: key.span)
                }
                let comparison = TableComparison(
                    key: RowMerge(on: paths, at: key.span, warn: stage.notices.warn), old: old, new: new)
                return .rows(
                    new.summarized(
                        as: try comparison.differences(),
                        columns: paths.map(\.description) + ["change", "path", "old", "new"], by: "diff"))
            }
        })

    @Sendable private static func differenceOfTwoRows(in stage: Invocation) async throws -> Output {
        let rows = try await stage.input.all(.anyRows).rows(numbered: stage.operands.values)
        guard rows.count == 2, rows[0].number != rows[1].number else {
            throw Failure(UsageProblem.wrongForm(usage: diffUsage))
        }
        let leaves = rows.map { $0.row.json.leaves(enteringArrays: true) }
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
    }
}

/// Sets two lists against each other by a key.
private struct TableComparison {
    let key: RowMerge
    let old: Batch
    let new: Batch

    func differences() throws -> [JSON] {
        let (before, after) = (try keyed(old), try keyed(new))
        let earlier = Dictionary(uniqueKeysWithValues: before)
        let remaining = Set(after.map(\.key))
        let present = try after.flatMap { key, row in
            try earlier[key].map { try changes(from: $0, to: row) } ?? [record(of: row, "added", new: row)]
        }
        return present
            + before.filter { !remaining.contains($0.key) }.map { record(of: $0.row, "removed", old: $0.row) }
    }

    /// With two rows under one key, nothing says which is which.
    private func keyed(_ batch: Batch) throws -> [(key: RowMerge.Key, row: JSON)] {
        let keys = try key.keys(ofNew: batch.rows.map(\.json))
        var seen: Set<RowMerge.Key> = []
        if let twice = keys.firstIndex(where: { !seen.insert($0).inserted }) {
            throw Failure(VerbProblem.keyIsNotUnique).within(.row(twice + 1))
        }
        return Array(zip(keys, TextFormats.json.asStored(batch).map(batch.restoringArrays)))
    }

    private func changes(from old: JSON, to new: JSON) throws -> [JSON] {
        guard old.data != new.data else { return [] }
        let leaves = [old, new].map { $0.leaves(enteringArrays: false) }
        let sides = leaves.map { Dictionary($0) { first, _ in first } }
        return leaves.joined().map(\.path).distinct().compactMap { path in
            let (before, after) = (sides[0][path] ?? .null, sides[1][path] ?? .null)
            return isSame(before, after) ? nil : record(of: new, "changed", path: path, old: before, new: after)
        }
    }

    /// A sheet has a number as text, and no null.
    private func isSame(_ before: JSON, _ after: JSON) -> Bool {
        guard before.contents != after.contents else { return true }
        guard old.schema.isSheet != new.schema.isSheet else { return false }
        let (text, typed) = old.schema.isSheet ? (before, after) : (after, before)
        return text.plainText == typed.plainText
            || (typed.kind == .number && (try? JSON(parsing: text.plainText))?.contents == typed.contents)
    }

    private func record(of row: JSON, _ change: String, path: String? = nil, old: JSON = .null, new: JSON = .null)
        -> JSON
    {
        JSON(
            object: key.paths.map { ($0.description, row[path: $0]) } + [
                ("change", JSON(change)), ("path", JSON(path)), ("old", old), ("new", new),
            ])
    }
}

extension JSON {
    fileprivate func leaves(enteringArrays: Bool) -> [(path: String, value: JSON)] {
        guard scalar == nil else { return [("value", self)] }
        func isEntered(_ node: OutlineNode) -> Bool {
            node.hasChildren && (enteringArrays || node.value.kind == .object)
        }
        return outline(isOpen: isEntered).filter { !isEntered($0) }.map { ($0.path, $0.value) }
    }
}
