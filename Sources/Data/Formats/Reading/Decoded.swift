import JSON
import Rows
import Values

/// What a file or an answer held, or a part of that.
package struct Decoded: Sendable {
    package var rows: [JSON]
    /// Whether it was one value, not a list.
    package var isRecord: Bool = false
    /// The names of a table's columns, which are known even where no row follows them.
    package var header: [String]?
    /// What parts the cells, if it is a sheet of text.
    package var separator: UInt8?
    /// The whole document, in which a path can find other rows.
    package var whole: JSON?
    /// What was passed over or renamed.
    package var notes: [String] = []
    /// Whether a row of totals was left out.
    var endsInTotals: Bool = false

    /// An array gives its elements as rows, and anything else is one record.
    package init(_ json: JSON) {
        isRecord = json.kind != .array
        rows = isRecord ? [json] : json.elements
        whole = json
    }

    package init(rows: [JSON], header: [String]? = nil) {
        self.rows = rows
        self.header = header
    }

    package var batch: Batch {
        var batch = Batch(records: rows, columns: (header ?? []).map(JSONPath.init(key:)))
        batch.provenance.isRecord = isRecord
        batch.schema.isSheet = separator != nil
        batch.schema.hasHeader = header != nil
        batch.schema.sources = [NotationSource(rows: rows, separator: separator)]
        return batch
    }
}
