import Failures
import JSON
import Language
import ModuleKit
import Rows
import Runtime
import Values

/// A comparison whose left side is a path, ready to be tried on rows.
final class RowTest {
    let comparison: Comparison
    let column: Column
    /// The fields of the same row that its right side reads.
    let rightPaths: RowPaths
    private let stage: Invocation
    /// For a right side that is the same for all rows. It is made anew if a later batch changes the column's notation.
    private var fixed: (condition: Condition, notation: Notation, kind: Reading.Kind)?

    init(_ comparison: Comparison, in stage: Invocation) throws {
        self.comparison = comparison
        self.stage = stage
        let left = comparison.left
        // `$.a` on the left can only mean the path `a`.
        let path = if case .currentRow(let text)? = left.onlyExpansion { text } else { try stage.expander.expand(left) }
        column = stage.column(path, at: left.span)
        rightPaths = RowPaths(in: [comparison.right], survey: stage.expander.survey)
        // What the right side needs is asked for now, so that a dry run can skip the stage.
        if rightPaths.columns.isEmpty { _ = try condition(row: nil) }
    }

    var columns: [Column] { [column] + rightPaths.columns }

    /// Must come before each batch's rows.
    func prepare() throws {
        let reading = column.reading
        guard rightPaths.columns.isEmpty, fixed?.notation != reading.notation || fixed?.kind != reading.kind else {
            return
        }
        fixed = (try condition(row: nil), reading.notation, reading.kind)
    }

    func holds(for row: JSON) throws -> Bool {
        try fixed?.condition.holds(for: column.cell(in: row))
            ?? condition(row: rightPaths.current(row)).holds(for: column.cell(in: row))
    }

    /// Those of these positions whose rows pass.
    ///
    /// - Parameter rowsBefore: Those of earlier batches, for naming a row in a mistake.
    func passing(_ positions: [Int], in batch: Batch, rowsBefore: Int) throws -> [Int] {
        func filter(_ test: (Int) throws -> Bool) throws -> [Int] {
            try positions.filter { position in
                // A pattern may take a tenth of a second for each row.
                if position % 16 == 0 { try Task.checkCancellation() }
                do { return try test(position) } catch {
                    throw Failure(wrapping: error, at: column.span).within(.row(rowsBefore + position + 1))
                }
            }
        }
        guard let condition = fixed?.condition else { return try filter { try holds(for: batch.rows[$0].json) } }
        let values = column.values(in: batch)
        return try filter { position in
            guard let cell = values.lone(inRow: position) else { return try holds(for: batch.rows[position].json) }
            return try condition.holds(for: cell)
        }
    }

    private func condition(row: CurrentRow?) throws -> Condition {
        do {
            return try Condition(comparison, cellsReadAs: column.reading, in: stage, row: row)
        } catch let error where !(error is Stop) {
            throw Failure(wrapping: error, at: comparison.right.span)
        }
    }
}

extension Condition {
    /// The operator and the right side of a comparison.
    init(_ comparison: Comparison, cellsReadAs reading: Reading, in stage: Invocation, row: CurrentRow?) throws {
        let side = RightSide(reading: reading, stage: stage, row: row)
        guard comparison.operator.takesList else {
            try self.init(comparison.operator, side.value(of: comparison.right), cellsReadAs: reading)
            return
        }
        // One word in quotes may be a list too. Among other items, quotes keep their commas.
        let items = comparison.right.listItems
        let list = try items.flatMap {
            items.count == 1 || $0.isBareExpansion ? try side.list(in: $0) : [try side.value(of: $0)]
        }
        self.init(comparison.operator, list: list, cellsReadAs: reading)
    }
}

/// Reads the words after an operator.
private struct RightSide {
    /// That of the cells on the left.
    let reading: Reading
    let stage: Invocation
    let row: CurrentRow?

    func value(of word: Word) throws -> Wanted {
        if let (cell, own) = ownField(word) { return try Wanted(cell: cell, readAs: own, calendar: stage.calendar) }
        return try typed(stage.expander.expand(word, row: row), in: word)
    }

    /// The values of `a,b,c`, of a kept column such as `$mine.login`, or of a field that is an array.
    func list(in word: Word) throws -> [Wanted] {
        if let kept = try keptColumn(word) { return kept }
        if let expansion = word.onlyExpansion, !expansion.isVariable {
            // A field is one value or an array of them, whatever commas it has.
            let value = try ownField(word)?.cell ?? stage.expander.value(of: expansion, row: row, at: word.span)
            return try (value.kind == .array ? value.elements : [value]).map { try typed($0.plainText, in: word) }
        }
        let text = try stage.expander.expand(word, row: row)
        let pieces = text.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
        // The whole may be one value with a comma in it, but `1,200` in a list is two numbers.
        let whole = pieces.count > 1 ? [Wanted(text: text)] : []
        return try whole + pieces.map { try typed($0, in: word) }
    }

    private func typed(_ text: String, in word: Word) throws -> Wanted {
        try Wanted(
            typed: text, isQuoted: word.isQuoted, isKeyword: word.keyword != nil, beside: reading,
            calendar: stage.calendar)
    }

    private func ownField(_ word: Word) -> (cell: JSON, reading: Reading)? {
        guard case .currentRow(let path)? = word.onlyExpansion else { return nil }
        return row?.cell(at: path)
    }

    private func keptColumn(_ word: Word) throws -> [Wanted]? {
        guard case .named(let name, let suffix, _)? = word.onlyExpansion, let path = suffix[...].asPath,
            path.first?.isNumber == false,
            try stage.expander.keptIfAny(name) != nil
        else { return nil }
        let kept = try stage.kept(name, at: word.span, need: .wholeList)
        let column = try stage.column(path, at: word.span).settled(by: kept)
        return try column.values(in: kept).cells
            .map { try Wanted(cell: $0.json, readAs: column.reading, calendar: stage.calendar) }.filter { !$0.isEmpty }
    }
}

extension Expansion {
    /// Whether it is a variable's text, not a field.
    var isVariable: Bool { if case .named(_, let suffix, _) = self { suffix.isEmpty } else { false } }
}

extension Word {
    fileprivate var isQuoted: Bool { parts.contains { if case .quoted = $0 { true } else { false } } }
}
