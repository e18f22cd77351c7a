import Checker
import Endpoints
import Essentials
import Failures
import Formats
import JSON
import Language
import ModuleKit
import Registry
import Rows
import Text
import Values

/// Turns the expansions in words into text. What an expansion gives is never read again.
package struct Expander {
    let memory: Memory
    let calendar: LocalCalendar
    /// What `--decimal` and `--dates` say.
    let notation: Notation
    let environment: [String: String]
    /// Variables that only one stage has.
    var given: [String: String] = [:]

    /// What settles a column's reading on this line.
    package var survey: Survey { Survey(stated: notation, zone: calendar.zone) }

    /// A word's text. `row` is what `$.` means, for a verb that goes through the rows.
    package func expand(_ word: Word, row: CurrentRow? = nil) throws -> String {
        try word.keyword ?? word.text { try value(of: $0, row: row, at: word.span).plainText }
    }

    /// A field as the JSON that it is. A variable is a string.
    package func value(of expansion: Expansion, row: CurrentRow? = nil, at span: Span) throws -> JSON {
        switch expansion {
        case .row(let number, let path):
            let results = try memory.results()
            return try field(path, of: results.row(number, at: span), in: results, at: span)
        case .currentRow(let path):
            if let row { return row.value(at: path) }
            let results = try memory.results()
            guard results.rows.count == 1 else {
                throw Failure(RowProblem.notTheOnlyRow(path: path, count: results.rows.count), at: span)
            }
            return try field(path, of: results.rows[0], in: results, at: span)
        case .environment(let name):
            guard let text = environment[name] else { throw Failure(RunProblem.notInEnvironment(name), at: span) }
            return JSON(text)
        case .named(let name, let suffix, let isBraced):
            return try value(ofVariable: name, suffix: suffix, isBraced: isBraced, at: span)
        }
    }

    /// The results that `keep` gave this name.
    package func kept(_ name: String, at span: Span?) throws -> Batch {
        if let results = try keptIfAny(name) { return results }
        throw Failure(
            NameProblem.unknownKeptName(name), at: span, suggestion: memory.keptResults.keys.sorted().nearest(to: name))
    }

    package var variableNames: [String] { memory.variableNames }
    /// The names of kept results, with those that a dry run has left unsent.
    package var keptNames: [String] { memory.keptNames }

    package func keptIfAny(_ name: String) throws -> Batch? {
        switch memory.variable(name) {
        case .results(let results)?: return results
        case .unsent?: throw Stop.skipped
        case .text?, .field?, nil: return nil
        }
    }

    private func value(ofVariable name: String, suffix: String, isBraced: Bool, at span: Span) throws -> JSON {
        switch try given[name].map(Workspace.Variable.text) ?? memory.variable(name) ?? builtInVariable(name) {
        case nil:
            throw Failure.unknownVariable(name, among: memory.variableNames, at: span)
        case .unsent?:
            throw Stop.skipped
        case .text(let text)?, .field(let text)?:
            guard !isBraced || suffix.isEmpty else {
                throw Failure(RowProblem.textHasNoFields(variable: name), at: span)
            }
            return JSON(text + suffix)
        case .results(let results)?:
            let head = suffix.dropFirst().prefix { $0 != "." }
            let number = Int(String(head).withASCIIDigits)
            guard number != nil || (results.rows.count == 1 && !suffix.isEmpty) else {
                let example = results.columns.first?.description ?? "name"
                throw Failure(RowProblem.resultsNeedField(variable: name, example: example), at: span)
            }
            let path = (number == nil ? suffix[...] : suffix[head.endIndex...]).asPath
            return try field(path, of: results.row(number ?? 1, at: span), in: results, at: span)
        }
    }

    private func builtInVariable(_ name: String) throws -> Workspace.Variable? {
        switch name {
        case "today": .text(calendar.today().description)
        case "now": .text(calendar.now().formatted(.iso8601))
        case "count": .text(String(try memory.stored().count))
        default: nil
        }
    }

    func field(_ path: String?, of row: Row, in results: Batch, at span: Span) throws -> JSON {
        try path.map {
            try $0.isEmpty ? row.json : JSONPath($0).value(in: row.json) ?? row.json[path: results.path($0, at: span)]
        } ?? row.json
    }
}

/// The row that `$.` stands for, with the paths that a stage's words read from it.
package struct CurrentRow {
    let json: JSON
    let paths: RowPaths

    /// A field, and how its column is read.
    package func cell(at path: String) -> (cell: JSON, reading: Reading)? {
        paths.byText[path].map { ($0.cell(in: json), $0.reading) }
    }

    /// A field as `name:=` sends it.
    func typedValue(at path: String) throws -> JSON {
        try paths.numbers[path]?.typed(value(at: path)) ?? value(at: path)
    }

    fileprivate func value(at path: String) -> JSON {
        path.isEmpty ? json : json[path: paths.byText[path]?.path ?? JSONPath(path)]
    }
}

/// The `$.PATH` in some words. They are checked against the rows like any other path.
package struct RowPaths {
    fileprivate var byText: [String: Column] = [:]
    /// The readings of a sheet's columns that are sent as numbers.
    fileprivate var numbers: [String: Reading] = [:]
    package private(set) var columns: [Column] = []

    /// - Parameter survey: Given if the fields are compared, and not only passed on.
    package init(in words: [Word], survey: Survey? = nil) {
        for word in words {
            for case .currentRow(let text) in word.expansions where byText[text] == nil && !text.isEmpty {
                let column = Column(JSONPath(text), at: word.span, survey: survey)
                byText[text] = column
                columns.append(column)
            }
        }
    }

    package func current(_ row: JSON) -> CurrentRow { CurrentRow(json: row, paths: self) }

    /// The same paths, knowing which of those in these words hold numbers in a batch.
    func typing(_ words: [Word], by batch: Batch, survey: Survey) throws -> RowPaths {
        var typed = self
        typed.numbers = try batch.numericColumns(
            among: RowPaths(in: words).byText.keys.map { JSONPath($0) }, survey: survey)
        return typed
    }
}

extension Substring {
    /// The path in `.login` or `."a.b"`, where a quoted key keeps its dot; `nil` if there is none.
    package var asPath: String? { isEmpty ? nil : String(hasPrefix(".\"") ? self : dropFirst()) }
}
