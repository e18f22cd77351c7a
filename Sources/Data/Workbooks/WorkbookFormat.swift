import Essentials
import Failures
import Formats
import JSON
import Platform
import Rows
import Text
import Values

/// A sheet of an Excel workbook, with numbers, dates and Booleans as such.
package struct WorkbookFormat: TableFormat {
    package let endings: [String] = ["xlsx"]
    package let abilities: FormatAbilities = [.reading, .writing, .tables, .onlyColumns]

    package init() {}

    package func reader(of content: Content, options: TableOptions) throws -> any TableReader {
        guard let file = content.file else { throw Failure(WorkbookProblem.notAWorkbook) }
        return WholeReader(
            try within(file) {
                Self.table(of: try Workbook(file, limit: options.limit).cells(ofSheet: options.table), options: options)
            })
    }

    package func writer(to file: File, options: TableOptions) throws -> any TableWriter {
        let present = file.size ?? 0 > 0 ? try within(file) { try Workbook(file, limit: options.limit).sheetNames } : []
        let name = options.table ?? present.first ?? "Sheet1"
        let others = present.filter { !$0.equalsIgnoringCase(name) }
        guard others.isEmpty else { throw Failure(WorkbookProblem.hasOtherSheets(others)).within(.file(file.path)) }
        return CollectingWriter { batch in
            let bytes = try WorkbookWriter.bytes(of: batch, sheet: name, beside: file, options: options)
            try file.replace { try $0.write(bytes) }
        }
    }

    private func within<Result>(_ file: File, _ body: () throws -> Result) throws -> Result {
        do { return try body() } catch let failure as Failure where failure.problem is WorkbookProblem {
            throw failure.within(.file(file.path))
        }
    }

    /// The first row that is at least half as wide as the widest. What stands above it is a title.
    private static func positionOfHeader(in lines: ArraySlice<[Int: JSON]>) -> Int {
        let wide = lines.indices.filter { lines[$0].count > 1 }
        // One remark beside a single column is no header.
        if wide.count == 1, wide[0] < lines.count - 1 { return 0 }
        let widest = lines.map(\.count).max() ?? 0
        let used = Set(lines.flatMap(\.keys))
        return lines.firstIndex { line in
            let lacksOnlyCorner = used.subtracting(line.keys) == [used.min() ?? 0]
            return line.count * 2 >= widest && (line.count > 1 || widest == 1 || lacksOnlyCorner)
        } ?? 0
    }

    /// Finds the header below any titles, and leaves out a row of totals.
    private static func table(of lines: [[Int: JSON]], options: TableOptions) -> Decoded {
        let start = options.hasHeader == false ? 0 : positionOfHeader(in: lines.prefix(50))
        let body = lines[start...]
        let used = Set(body.flatMap(\.keys))
        guard let first = used.min(), let last = used.max(), let top = body.first else { return Decoded(rows: []) }
        let hasHeader = options.hasHeader ?? !top.values.contains { $0.kind == .number && $0.int == nil }
        var taken: Set<String> = []
        let names = (first...last).map { position in
            let stem =
                hasHeader
                ? top[position]?.plainText.trimmed ?? "column\(position - first + 1)"
                : SheetLayout.letters(position - first)
            return (1...).lazy.map { $0 == 1 ? stem : "\(stem)_\($0)" }.first { taken.insert($0).inserted } ?? stem
        }
        let rows = body.dropFirst(hasHeader ? 1 : 0).map { cells in
            JSON(object: names.enumerated().map { ($1, cells[first + $0] ?? .null) })
        }
        var totals = TotalRows(survey: options.survey, source: NotationSource(rows: rows))
        let labelled = rows.indices.filter {
            rows[$0].members.first { !$0.value.isEmpty }?.value.text?.withBytes(TotalRows.isLabel) == true
        }
        var decoded = Decoded(rows: totals.leftOut(of: rows, labelled: labelled), header: names)
        if start > 0 { decoded.notes.append("Took what is above the header as a title.") }
        if decoded.rows.count < rows.count { decoded.notes.append(TotalRows.note) }
        return decoded
    }
}

enum WorkbookProblem: Problem {
    case notAWorkbook
    case noSuchSheet(String, among: [String])
    case hasOtherSheets([String])
    case badSheetName(String)
    /// What a sheet has no room for.
    case doesNotFit(String)

    var wording: Wording {
        switch self {
        case .notAWorkbook:
            Wording(
                "this is no .xlsx workbook, or it is damaged or has a password",
                advice: "Save it again as .xlsx or .csv.")
        case .noSuchSheet(let name, let names):
            "there is no sheet `\(name)`; the sheets are \(names.joined(separator: ", "))"
        case .hasOtherSheets(let names):
            Wording("saving would lose the sheets \(names.joined(separator: ", "))", advice: "Save to another file.")
        case .badSheetName(let name):
            "`\(name)` cannot name a sheet, which takes up to 31 characters and none of []:*?/\\"
        case .doesNotFit(let what): Wording("a sheet has no room for \(what)", advice: "A .csv or .db file has.")
        }
    }
}
