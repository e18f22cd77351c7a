import Platform

/// The values of `-o`.
package enum OutputFormat: String, CaseIterable, Sendable {
    case table, json, jsonl, csv, tsv, markdown, raw
}

/// The formats that rows can be written in for other programs.
package enum FileFormat: String, CaseIterable, Sendable {
    case json, jsonl, csv, tsv, md, geojson

    package init?(_ output: OutputFormat) { self.init(rawValue: output == .markdown ? "md" : output.rawValue) }

    /// The format that a file's name promises.
    package init?(of file: File) {
        let ending = file.lowercasedExtension
        self.init(rawValue: ["ndjson": "jsonl", "markdown": "md"][ending] ?? ending)
    }

    /// Whether the columns must be known before the first row is written.
    var needsColumns: Bool { self != .json && self != .jsonl }
}

/// What the options say about writing rows.
package struct WritingOptions: Sendable {
    package var hasHeader: Bool = true
    package var guardsFormulas: Bool = true

    package init() {}
}
