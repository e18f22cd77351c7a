import CXlsxWriter
import Essentials
import Failures
import Formats
import JSON
import ModuleKit
import Platform
import Rows
import Text
import Time
import Values

/// Writes one sheet. Text is never a formula, and a number that a spreadsheet would round is text.
struct WorkbookWriter {
    private static let exactDigits: Int = 15

    private let sheet: UnsafeMutablePointer<lxw_worksheet>
    private let dayFormat: UnsafeMutablePointer<lxw_format>?
    private let timeFormat: UnsafeMutablePointer<lxw_format>?

    /// The library writes only to a file, so it is given one beside the real one, which nobody else can read.
    static func bytes(of batch: Batch, sheet name: String, beside file: File, options: TableOptions) throws -> Data {
        let scratch = file.folder / ".apish-\(UUID().uuidString).tmp"
        try scratch.replace(isPrivate: true) { _ in }
        defer { try? scratch.remove() }
        let book = workbook_new(scratch.path)
        let written = Result {
            try WorkbookWriter(in: book, named: name).write(batch, heading: workbook_add_format(book), options: options)
        }
        let code = workbook_close(book)
        try written.get()
        guard code == LXW_NO_ERROR else { throw Failure(SystemProblem.unexpected(String(cString: lxw_strerror(code)))) }
        return try scratch.data(limit: .max - 1)
    }

    private init(in book: UnsafeMutablePointer<lxw_workbook>?, named name: String) throws {
        guard workbook_validate_sheet_name(book, name) == LXW_NO_ERROR, let sheet = workbook_add_worksheet(book, name)
        else { throw Failure(WorkbookProblem.badSheetName(name)) }
        self.sheet = sheet
        (dayFormat, timeFormat) = (workbook_add_format(book), workbook_add_format(book))
        format_set_num_format(dayFormat, "yyyy-mm-dd")
        format_set_num_format(timeFormat, "yyyy-mm-dd hh:mm:ss")
    }

    private func write(_ batch: Batch, heading: UnsafeMutablePointer<lxw_format>?, options: TableOptions) throws {
        let columns = batch.columns
        guard batch.rows.count < LXW_ROW_MAX, columns.count <= LXW_COL_MAX else {
            throw Failure(WorkbookProblem.doesNotFit("over 1,048,575 rows or 16,384 columns"))
        }
        let numbers = try batch.numericColumns(among: columns, survey: options.survey)
        let firstRow: lxw_row_t = options.writing.hasHeader ? 1 : 0
        format_set_bold(heading)
        worksheet_freeze_panes(sheet, firstRow, 0)
        for (column, path) in zip(lxw_col_t(0)..., columns) {
            if firstRow > 0 { try write(text: path.description, row: 0, column: column, format: heading) }
            let cells = batch.rows.map { $0.json[path: path] }
            let width = cells.prefix(200).map(\.plainText.count).reduce(path.description.count, max)
            worksheet_set_column(sheet, column, column, Double(min(width, 60) + 2), nil)
            let dates = Self.reading(ofDatesAt: path, in: batch, survey: options.survey)
            for (row, cell) in zip(firstRow..., cells) {
                let typed = try numbers[path.description]?.typed(cell) ?? dates?.inISOForm(cell) ?? cell
                try write(typed, row: row, column: column)
            }
        }
    }

    /// A sheet of text has its dates in any spelling, such as `31.01.2025`.
    private static func reading(ofDatesAt path: JSONPath, in batch: Batch, survey: Survey) -> Reading? {
        guard batch.schema.holdsOnlyText(at: path) else { return nil }
        let column = Column(path, at: nil, survey: survey)
        column.look(at: batch)
        return column.reading.kind == .dates ? column.reading : nil
    }

    private func write(_ cell: JSON, row: lxw_row_t, column: lxw_col_t) throws {
        let text = cell.plainText
        if cell.kind == .boolean {
            worksheet_write_boolean(sheet, row, column, cell.bool == true ? 1 : 0, nil)
        } else if cell.kind == .number, let number = Double(text), number.isFinite,
            text.utf8.prefix(while: { $0.lowercased != UInt8(ascii: "e") }).filter(\.isDigit).drop(while: { $0 == 48 })
                .count <= Self.exactDigits
        {
            worksheet_write_number(sheet, row, column, number, nil)
        } else if let days = Self.days(in: text) {
            worksheet_write_number(sheet, row, column, days, text.utf8.count == 10 ? dayFormat : timeFormat)
        } else if !text.isEmpty {
            try write(text: text, row: row, column: column, format: nil)
        }
    }

    private func write(text: String, row: lxw_row_t, column: lxw_col_t, format: UnsafeMutablePointer<lxw_format>?)
        throws
    {
        // Text that looks like the format's own escape must be escaped itself.
        let mayNeedEscapes = text.utf8.contains(0) || text.utf8.count { $0 == UInt8(ascii: "_") } > 1
        let escaped =
            mayNeedEscapes
            ? text.replacing(/_(?=x[0-9A-Fa-f]{4}_)/, with: "_x005F_").replacing("\0", with: "_x0000_") : text
        guard worksheet_write_string(sheet, row, column, escaped, format) == LXW_NO_ERROR else {
            throw Failure(WorkbookProblem.doesNotFit("a text of over 32,767 characters")).within(.row(Int(row)))
        }
    }

    /// For an ISO day, or a time in UTC or with no zone. A sheet has no zones, so any other offset stays text.
    private static func days(in text: String) -> Double? {
        let shape = String(decoding: text.utf8.prefix(21).map { $0.isDigit ? UInt8(ascii: "0") : $0 }, as: UTF8.self)
        guard ["0000-00-00", "0000-00-00T00:00:00", "0000-00-00T00:00:00Z"].contains(shape),
            let date = Date(timestamp: text, zone: .utc) ?? Day(spelt: text)?.start(in: .utc)
        else { return nil }
        let days = date.timeIntervalSince1970 / 86_400 + Double(CellFormats.daysBefore1970)
        return days >= 61 ? days : nil
    }
}
