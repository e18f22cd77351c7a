import JSON
import Platform
import Rows

/// Changes the rows of CSV or TSV, and leaves the rest as it was saved: its title, separator, line ends and formulas.
package struct SeparatedTextEditor {
    private let text: SeparatedText
    private let bytes: [UInt8]
    private let format: FileFormat
    private let options: WritingOptions

    package init(_ content: String, format: FileFormat, options: WritingOptions) {
        text = SeparatedText(content, usualSeparator: format == .tsv ? "\t" : ",")
        bytes = text.bytes
        self.format = format
        self.options = options
    }

    /// The text with rows replaced and added, under a header that starts with its own.
    ///
    /// Returns `nil` if that would not read back as these rows, since a new cell can make the text look otherwise saved.
    package func content(
        under columns: [JSONPath], replacing replacements: [Int: JSON], adding additions: [JSON], expecting all: [JSON]
    ) throws -> [UInt8]? {
        guard let layout = try text.layout() else { return nil }
        let encoder = DelimitedEncoder(flavour, columns: columns, options: options)
        let newNames = columns.dropFirst(layout.width).map(\.description)
        var result = Array(bytes[..<layout.heading.end])
        if !newNames.isEmpty {
            // The new columns take the place of any empty ones that a spreadsheet saved beside the table.
            result.removeLast(layout.heading.cellCount - layout.width)
            result += [text.dialect.separator] + encoder.bytes(of: newNames)
        }
        var copied = layout.heading.end
        for (position, place) in layout.rows.enumerated() {
            if let row = replacements[position] {
                result += bytes[copied..<place.start] + encoder.bytes(of: row)
            } else {
                let missing = newNames.isEmpty ? 0 : max(columns.count - place.cellCount, 0)
                result += bytes[copied..<place.end] + repeatElement(text.dialect.separator, count: missing)
            }
            copied = place.end
        }
        let lineEnd = lineEnd(at: layout.heading.end)
        for row in additions { result += lineEnd + encoder.bytes(of: row) }
        result += copied < bytes.count ? bytes[copied...] : lineEnd[...]
        return try readsBack(result, as: all, under: columns) ? result : nil
    }

    private var flavour: DelimitedEncoder.Flavour {
        text.dialect.honoursQuotes ? .quoted(separator: text.dialect.separator) : .escaped
    }

    private func lineEnd(at offset: Int) -> [UInt8] {
        bytes[offset...].starts(with: [0x0D, 0x0A]) ? [0x0D, 0x0A] : [bytes[offset...].first ?? 0x0A]
    }

    private func readsBack(_ content: [UInt8], as rows: [JSON], under columns: [JSONPath]) throws -> Bool {
        let edited = SeparatedText(
            String(decoding: content, as: UTF8.self), usualSeparator: format == .tsv ? "\t" : ",")
        let decoded = try? edited.decoded()
        try Task.checkCancellation()
        guard let decoded, decoded.header == columns.map(\.description) else { return false }
        let reader = CellReader(columns)
        return decoded.rows.elementsEqual(rows) {
            reader.texts(of: $0) == reader.texts(of: $1)
        }
    }
}
