import JSON
import Language
import ModuleKit
import Rows
import Runtime
import Text

/// A comparison whose left side is a path, ready to be tried on rows.
final class RowTest {
    let comparison: Comparison
    let path: NamedPath
    /// The fields of the same row that its right side reads.
    let rightPaths: RowPaths
    /// `nil` where the right side differs from row to row.
    let condition: Condition?
    private let stage: Invocation

    init(_ comparison: Comparison, in stage: Invocation) throws {
        self.comparison = comparison
        self.stage = stage
        let left = comparison.left
        // `$.a` on the left can only mean the path `a`.
        let pathText =
            if case .currentRow(let text)? = left.onlyExpansion { text } else { try stage.expander.expand(left) }
        path = NamedPath(pathText, at: left.span)
        rightPaths = RowPaths(in: [comparison.right])
        condition = rightPaths.all.isEmpty ? try Condition(comparison, in: stage, row: nil) : nil
    }

    var paths: [NamedPath] { [path] + rightPaths.all }

    func holds(for row: any Model) throws -> Bool {
        try (condition ?? Condition(comparison, in: stage, row: rightPaths.current(row))).holds(
            at: path.path, in: row.json)
    }
}

extension Condition {
    /// The operator and the right side of a comparison.
    init(_ comparison: Comparison, in stage: Invocation, row: CurrentRow?) throws {
        let right = comparison.right
        guard comparison.operator.takesList else {
            let text = try stage.expander.expand(right, row: row)
            try self.init(comparison.operator, text, matchesNull: right.keyword == "null", calendar: stage.calendar)
            return
        }
        let items = right.listItems
        // One word in quotes may be a list too. Among other items, quotes keep their commas.
        let values = try items.flatMap { item in
            items.count == 1 || item.isBareExpansion
                ? try Self.list(item, in: stage, row: row) : [try stage.expander.expand(item, row: row)]
        }
        try self.init(
            comparison.operator, list: values, matchesNull: items.contains { $0.keyword == "null" },
            calendar: stage.calendar)
    }

    /// The values of `a,b,c`, of a kept column such as `$mine.login`, or of a field that is an array.
    private static func list(_ word: Word, in stage: Invocation, row: CurrentRow?) throws -> [String] {
        if case .named(let name, let suffix, _)? = word.onlyExpansion, let text = suffix[...].asPath,
            text.first?.isNumber == false, try stage.expander.keptIfAny(name) != nil
        {
            let kept = try stage.kept(name, at: word.span)
            let path = try kept.path(text, at: word.span)
            return kept.rows.flatMap { path.values(in: $0.json) }.filter { !$0.isEmpty }.map(\.plainText)
        }
        if let expansion = word.onlyExpansion, !expansion.isVariable {
            // A field is one value or an array of them, whatever commas it has.
            let value = try stage.expander.value(of: expansion, row: row, at: word.span)
            return (value.kind == .array ? value.elements : [value]).map(\.plainText)
        }
        let text = try stage.expander.expand(word, row: row)
        return [text] + text.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
    }
}

extension Expansion {
    /// Whether it is a variable's text, not a field.
    var isVariable: Bool { if case .named(_, let suffix, _) = self { suffix.isEmpty } else { false } }
}
