import Checker
import Failures
import Formats
import ModuleKit
import Platform
import Runtime
import SQLite
import Workbooks

/// The formats that `load`, `save` and `new` know.
enum FileFormats {
    static let all: [any TableFormat] = TextFormats.all + [DatabaseFormat(), WorkbookFormat()]

    /// `.json, .jsonl, …`
    static func endings(ableTo abilities: FormatAbilities, and others: [String] = []) -> [String] {
        all.able(to: abilities).map { $0.endings[0] } + others
    }

    static func summary(ableTo abilities: FormatAbilities, and others: [String] = []) -> String {
        "A file that ends in " + endings(ableTo: abilities, and: others).map { "." + $0 }.joined(separator: ", ")
    }

    /// The format that a file's name promises. Only reading unpacks a `.gz` file.
    static func format(of file: Operand, ableTo abilities: FormatAbilities, besides others: [String] = []) throws
        -> any TableFormat
    {
        let isAllowed = abilities == .reading || !File(file.text).isPacked
        if isAllowed, let format = all.able(to: abilities).format(of: File(file.text)) { return format }
        if abilities == .adding, all.able(to: .writing).format(of: File(file.text)) != nil, isAllowed {
            let kinds = endings(ableTo: .adding).map { "." + $0 }.joined(separator: ", ")
            throw Failure(
                SystemProblem.invalid("rows can be added only to a file that ends in one of \(kinds)"), at: file.span)
        }
        let (typed, endings) = (File(file.text).lowercasedExtension, endings(ableTo: abilities, and: others))
        let suggestion = endings.nearest(to: typed).map { String(file.text.dropLast(typed.count)) + $0 }
        throw Failure(SystemProblem.unknownFileType(among: endings), at: file.span, suggestion: suggestion)
    }
}

extension Parameter {
    static let table: Parameter = .init(
        "table", .text, "The table of a .db file (\(DatabaseFormat.usualTable)), or the sheet of a workbook")
}

extension Operands {
    /// Throws if `table=` stands beside a file that has no tables.
    func checkTable() throws {
        let withTables = FileFormats.all.able(to: .tables)
        guard let table = self["table"], all("file").contains(where: { withTables.format(of: File($0.text)) == nil })
        else { return }
        throw Failure(VerbProblem.parameterNeedsOtherFile("table", ending: "db"), at: table.span)
    }
}

extension Invocation {
    func tableOptions(with effects: Effects) -> TableOptions {
        var options = TableOptions()
        options.writing = settings.writing
        options.hasHeader = operands["header"]?.value.isTrue
        options.encoding = settings.encoding
        options.table = operands["table"]?.text
        options.limit = settings.maximumBody
        options.survey = expander.survey
        options.patience = effects.patience
        return options
    }
}
