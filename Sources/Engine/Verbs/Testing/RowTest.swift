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
        let matchesNull = right.keyword?.split(separator: ",").contains("null") == true
        try self.init(
            comparison.operator, list: Self.list(right, in: stage, row: row), matchesNull: matchesNull,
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
        let items = try stage.expander.expand(word, row: row).split(separator: ",", omittingEmptySubsequences: false)
        return items.map(\.trimmed) + (word.expansions.isEmpty ? word.itemsWithoutMarks : [])
    }
}

extension Word {
    /// The items of a list as other languages write it: `"a, b","c"`, `('a','b')` or `[a,b]`.
    fileprivate var itemsWithoutMarks: [String] {
        var items = [""]
        for part in parts {
            switch part {
            case .quoted(let text): items[items.count - 1] += text
            case .bare(let text):
                let pieces = text.split(separator: ",", omittingEmptySubsequences: false).map(String.init)
                items[items.count - 1] += pieces[0]
                items += pieces.dropFirst()
            case .keptQuote, .expansion: break
            }
        }
        if let opening = bare.first, let closing = items.last?.last, ["()", "[]"].contains("\(opening)\(closing)") {
            items[0].removeFirst()
            items[items.count - 1].removeLast()
        }
        return items.filter { !$0.isEmpty }.map { item in
            item.count > 1 && item.hasPrefix("'") && item.hasSuffix("'") ? String(item.dropFirst().dropLast()) : item
        }
    }
}

extension Expansion {
    /// Whether it is a variable's text, not a field.
    var isVariable: Bool { if case .named(_, let suffix, _) = self { suffix.isEmpty } else { false } }
}
