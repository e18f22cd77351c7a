import Checker
import Failures
import JSON
import Language
import ModuleKit
import Platform
import Rows
import Runtime
import Text
import Values

extension Verb {
    static let assert: Verb = .init(
        name: "assert", summary: "Fail unless a test holds",
        notes:
            "It compares as `where` does. On the left, the word count is the number of rows, and a path must pass in "
            + "every row. It is silent when the test holds; otherwise it says what it saw, and the status is 1.",
        usage: "assert count|PATH|VALUE OP VALUE [and|or …]", parameters: [.test],
        traits: [.takesOnlyWords, .expandsItself, .streamsRows, .openToAssistants, .expandsPerRow],
        examples: [
            "github search users tom | assert count > 0", "assert $1.type = User", "assert login != '' and id > 0",
        ],
        plan: { operands, _ in
            let alternatives = try Comparison.alternatives(in: operands.call)
            return .transform { stage in
                try await Assertion(stage: stage, alternatives: alternatives).check()
                return .nothing
            }
        })
}

/// One run of `assert`.
private struct Assertion {
    private enum Clause {
        /// It does not depend on a row, and has been tried already.
        case settled(holds: Bool, failure: Failure)
        case perRow(RowTest)
    }

    let stage: Invocation
    let alternatives: [[Comparison]]

    func check() async throws {
        var clauses: [[Clause]] = []
        for comparisons in alternatives {
            clauses.append([])
            for comparison in comparisons { clauses[clauses.count - 1].append(try await clause(for: comparison)) }
        }
        let tests = clauses.joined().compactMap { if case .perRow(let test) = $0 { test } else { nil } }
        guard !tests.isEmpty else { return try require(clauses, of: nil, number: 0) }
        var number = 0
        do {
            try await stage.input.peek().settling(tests.flatMap(\.columns)).scan { batch in
                for test in tests { try test.prepare() }
                for row in batch.rows {
                    number += 1
                    try require(clauses, of: row, number: number)
                }
            }
        } catch let failure as Failure {
            guard case .unknownPath(let name)? = failure.problem as? RowProblem else { throw failure }
            throw Failure(UsageProblem.constantTest(name: name), at: failure.span, suggestion: failure.suggestion)
        }
        // With no rows, a test of the count beside the others must still hold.
        if number == 0 { try require(clauses, of: nil, number: 0) }
    }

    private func require(_ clauses: [[Clause]], of row: Row?, number: Int) throws {
        var firstFailure: Failure?
        let holds = try clauses.anyHolds { clause in
            switch clause {
            case .settled(let holds, let failure):
                if !holds { firstFailure = firstFailure ?? failure }
                return holds
            case .perRow(let test):
                guard let row, try !test.holds(for: row.json) else { return true }
                let seen =
                    "\(test.column.path) is '\(row.json[path: test.column.path].plainText.singleLine.cut(to: 80))'"
                let failure = try failure(of: test.comparison, seen: seen, row: test.rightPaths.current(row.json))
                firstFailure = firstFailure ?? failure.within(.row(number))
                return false
            }
        }
        if !holds, let firstFailure { throw firstFailure }
    }

    private func clause(for comparison: Comparison) async throws -> Clause {
        if comparison.left.keyword?.lowercased() == "count" {
            let count = try await rowCount(for: comparison)
            return try settled(comparison, left: [JSON(count)], seen: "the count is \(count)")
        }
        if try await isPath(comparison) { return .perRow(try RowTest(comparison, in: stage)) }
        if (comparison.left.expansions + comparison.right.expansions).contains(where: \.isCurrentRow) {
            _ = try await stage.input.all(.anyRows)
        }
        let left = try stage.expander.expand(comparison.left)
        // A field that is an array expands to its JSON, and passes if any element does.
        let array =
            comparison.left.expansions.isEmpty
            ? nil : (try? JSON(parsing: left)).flatMap { $0.kind == .array ? $0.elements : nil }
        let field = try comparison.left.onlyExpansion.map { try stage.expander.value(of: $0, at: comparison.left.span) }
        return try settled(
            comparison, left: array ?? [field?.kind == .null ? .null : JSON(left)], seen: "saw '\(left)'")
    }

    /// Alone, a count needs to keep no rows.
    private func rowCount(for comparison: Comparison) async throws -> Int {
        guard alternatives.joined().count == 1, comparison.right.expansions.isEmpty else {
            return try await stage.input.all().rows.count
        }
        var count = 0
        try await stage.input.peek().scan { count += $0.rows.count }
        return count
    }

    /// A bare word is a path if the rows have it. Against a literal, a name can be meant as nothing else.
    private func isPath(_ comparison: Comparison) async throws -> Bool {
        guard let word = comparison.left.literal, !comparison.left.bare.isEmpty else { return false }
        let isName =
            (word.first?.isLetter == true || "_@.".contains(word.first ?? " ")) && stage.calendar.period(word) == nil
        let right = comparison.right
        let mustBePath = isName && right.expansions.isEmpty
        guard stage.input.exists else {
            if mustBePath { throw Failure(UsageProblem.constantTest(name: word), at: comparison.left.span) }
            return false
        }
        if mustBePath { return true }
        let results = try await stage.input.all(.anyRows)
        guard results.knownPath(JSONPath(word)) == nil else { return true }
        if isName, let nearest = results.nearestPath(to: word), !results.rows.isEmpty {
            throw Failure(UsageProblem.constantTest(name: word), at: comparison.left.span, suggestion: nearest)
        }
        return false
    }

    private func settled(_ comparison: Comparison, left: [JSON], seen: String) throws -> Clause {
        .settled(holds: try holds(comparison, left: left), failure: try failure(of: comparison, seen: seen, row: nil))
    }

    /// `Condition` reads a day or a month as a period only on its right, so one on the left changes sides.
    private func holds(_ comparison: Comparison, left: [JSON]) throws -> Bool {
        if left.count == 1, let text = left[0].scalar, let mirrored = comparison.operator.mirrored,
            stage.calendar.period(text) != nil
        {
            let right = try stage.expander.expand(comparison.right)
            if ExactNumber(right) == nil, stage.calendar.period(right) == nil {
                let reading = reading(of: [JSON(right)])
                let wanted = try Wanted(typed: text, beside: reading, calendar: stage.calendar)
                return try Condition(mirrored, wanted, cellsReadAs: reading).holds(for: JSON(right))
            }
        }
        let condition = try Condition(comparison, cellsReadAs: reading(of: left), in: stage, row: nil)
        return try condition.holds(for: left.count == 1 ? left[0] : JSON(array: left))
    }

    private func reading(of values: [JSON]) -> Reading {
        var survey = stage.expander.survey
        for value in values { survey.take(value) }
        survey.settle(JSONPath.wholeRow, by: [])
        return survey.reading
    }

    private func failure(of comparison: Comparison, seen: String, row: CurrentRow?) throws -> Failure {
        let isList = comparison.operator.takesList && comparison.right.literal == nil
        let right = isList ? "the list" : try stage.expander.expand(comparison.right, row: row)
        let isBare = isList || comparison.left.keyword?.lowercased() == "count"
        let wanted = "\(comparison.operator.rawValue) \(isBare ? right : "'\(right)'")"
        return Failure(RowProblem.assertionFailed(seen: seen, wanted: wanted), at: comparison.left.span)
    }
}
