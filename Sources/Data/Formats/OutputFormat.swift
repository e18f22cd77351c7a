import Platform

/// The values of `-o`.
package enum OutputFormat: String, CaseIterable, Sendable {
    case table, json, jsonl, csv, tsv, markdown, raw
}

/// The formats that rows can be written in for other programs.
package enum FileFormat: String, CaseIterable, Sendable {
    case json, jsonl, csv, tsv, md, geojson

    package init?(_ output: OutputFormat) { self.init(rawValue: output == .markdown ? "md" : output.rawValue) }

    /// Whether the columns must be known before the first row is written.
    var needsColumns: Bool { self != .json && self != .jsonl }
}

/// What the options say about writing rows.
package struct WritingOptions: Sendable {
    package var hasHeader: Bool = true
    package var guardsFormulas: Bool = true
    /// Whether a cell that `load` could take for something else is marked, as it is in a file.
    var marksLiterals: Bool = false

    package init() {}
}
