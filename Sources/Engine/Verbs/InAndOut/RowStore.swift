import Checker
import Essentials
import Failures
import Formats
import JSON
import ModuleKit
import Platform
import Rows
import Runtime
import SQLite
import Text

/// A file whose rows can be read back and added to: JSON, JSON Lines, CSV, TSV, or a table of an SQLite file.
struct RowStore {
    static let databaseEndings: [String] = ["db", "sqlite", "sqlite3"]
    static let endings: [String] = ["json", "jsonl", "csv", "tsv", "db"]

    private let file: File
    private let span: Span?
    private let stage: Invocation
    /// How a text file is written and read; `nil` for a database.
    private let text: (format: FileFormat, decoder: RowDecoder)?

    init(_ file: File, at span: Span?, for stage: Invocation) throws {
        self.file = file
        self.span = span
        self.stage = stage
        text = FileFormat(of: file).flatMap { format in RowDecoder.forFile(file).map { (format, $0) } }
        guard text != nil || file.isDatabase else {
            throw Failure(SystemProblem.unknownFileType(among: Self.endings), at: span)
        }
    }

    private var table: String { stage.operands["table"]?.text ?? StoredTable.usualName }
    private var isDelimited: Bool { text?.format == .csv || text?.format == .tsv }

    /// What the file holds now. A missing or empty one has no rows.
    func read() throws -> Decoded {
        guard text == nil else { return try readText().decoded }
        return Decoded(rows: try StoredTable.load(table, from: file, mayBeMissing: true)?.rows.map(\.json) ?? [])
    }

    private func readText() throws -> (content: String, decoded: Decoded) {
        guard let text, file.size ?? 0 > 0 else { return ("", Decoded(rows: [])) }
        do {
            let content = try file.text(limit: stage.settings.maximumBody)
            return (content, try text.decoder.decode(content))
        } catch {
            throw Failure(decoding: error, in: file.path, at: span)
        }
    }

    /// The rows as the file will give them back, which is how their keys must be compared.
    func rowsAsStored(_ results: Results, under header: [String]? = nil) -> [JSON] {
        guard isDelimited else {
            let projection = results.chosenColumns.map(CellReader.init)
            return results.rows.map {
                projection?.projection(of: $0.json)
                    ?? (text == nil && $0.json.kind != .object ? $0.json.setting([]) : $0.json)
            }
        }
        let reader = CellReader(results.columns)
        // A spreadsheet's header is matched in any letter case.
        let names = reader.columns.map { header?.matching($0.description) ?? $0.description }
        return results.rows.map {
            JSON(object: Array(zip(names, reader.texts(of: $0.json).map { JSON($0) })))
        }
    }

    /// Writes the rows: beside those that are there if `keeping`, and in the place of those that have their key.
    func write(_ results: Results, keeping: Bool, mergingOn paths: [JSONPath]?, at keySpan: Span?) async throws {
        try paths.map { try checkIsSaved($0, of: results, at: keySpan) }
        guard let text else { return try writeTable(results, keeping: keeping, mergingOn: paths, at: keySpan) }
        try await file.whileOthersWait {
            let (content, stored) = try readText()
            let rows = rowsAsStored(results, under: stored.header)
            let plan =
                try paths.map {
                    try merge(on: $0, at: keySpan, under: stored.header).plan(adding: rows, to: stored.rows, in: file)
                } ?? (replacements: [], additions: rows)
            var all = stored.rows + plan.additions
            for (position, row) in plan.replacements { all[position] = row }
            var merged = Results(records: all)
            var options = stage.settings.writing
            options.hasHeader = true
            if isDelimited { merged.ownColumns = columns(of: stored, widenedBy: results) }
            if stored.header != nil {
                let doubts = stored.doubts + [TableDoubts.aboutAdding(rows, to: stored.rows)].compactMap(\.self)
                for doubt in doubts { stage.notices.warn("in \(file.path), " + doubt) }
                let edited = try SeparatedTextEditor(content, format: text.format, options: options).content(
                    under: merged.ownColumns, replacing: Dictionary(uniqueKeysWithValues: plan.replacements),
                    adding: plan.additions, expecting: all)
                let mark = try file.hasByteOrderMark ? "\u{FEFF}" : ""
                if let edited { return try file.replace { try $0.write(Data(mark.utf8 + edited)) } }
            }
            try file.replace { try RowWriter(text.format, options: options, to: $0).write(merged) }
            if stored.header != nil {
                stage.notices.warn("\(file.path) was written anew, as a plain table with no title or formulas")
            }
        }
    }

    private func writeTable(_ given: Results, keeping: Bool, mergingOn paths: [JSONPath]?, at keySpan: Span?) throws {
        let storedKeys = try keeping && given.ignoresCase ? StoredTable.keys(of: table, in: file) : []
        let results = given.respellingHeadings(as: storedKeys)
        let rows = rowsAsStored(results)
        let header = given.ignoresCase ? results.declaredNames : nil
        let merge = paths.map { self.merge(on: $0, at: keySpan, under: header) }
        // Asked first, so that a mistake does not leave an empty file behind.
        _ = try merge?.keys(ofNew: rows)
        let keys = rows.isEmpty ? results.columns : Results(records: rows).allKeys
        try StoredTable.save(rows, keys: keys.map(\.description), as: table, in: file, keeping: keeping, merge: merge)
    }

    private func checkIsSaved(_ keys: [JSONPath], of results: Results, at span: Span?) throws {
        guard let first = results.rows.first?.json else { return }
        var sample = results
        sample.ownColumns = isDelimited ? results.columns : []
        sample.rows.removeLast(results.rows.count - 1)
        let saved = rowsAsStored(sample).first ?? .null
        guard let lost = keys.first(where: { !first[path: $0].isEmpty && saved[path: $0].isEmpty }) else { return }
        throw Failure(RowProblem.keyNotSaved(lost.description), at: span)
    }

    func merge(on paths: [JSONPath], at span: Span?, under header: [String]?) -> RowMerge {
        RowMerge(
            on: paths.map { path in header?.matching(path.description).map(JSONPath.init(key:)) ?? path }, at: span,
            warn: stage.notices.warn)
    }

    /// The rows as `new` stores them: whole, or in CSV and TSV with the key as the first column.
    func withKeyColumn(_ results: Results, _ path: JSONPath) -> Results {
        var whole = results
        whole.chosenColumns = isDelimited ? ([path] + results.columns).distinct(by: \.description) : nil
        return whole
    }

    private func columns(of stored: Decoded, widenedBy results: Results) -> [JSONPath] {
        let header = stored.header ?? []
        return (header + results.columns.map(\.description).filter { header.matching($0) == nil }).distinct().map(
            JSONPath.init(key:))
    }
}

extension File {
    var isDatabase: Bool { RowStore.databaseEndings.contains(lowercasedExtension) }

    /// A spreadsheet needs the mark to know that the file is Unicode.
    fileprivate var hasByteOrderMark: Bool {
        get throws {
            let reader = try FileReader(self)
            let start = try withExtendedLifetime(reader) { try reader.descriptor.read(upTo: 3) }
            return [[0xEF, 0xBB, 0xBF], [0xFF, 0xFE], [0xFE, 0xFF]].contains { start.starts(with: $0) }
        }
    }

    /// Lets `body` read and replace this file while no other apish does.
    func whileOthersWait(_ body: () throws -> Void) async throws {
        try await resolvingLinks.folder.whileHoldingLock {
            try Task.checkCancellation()
            try body()
        }
    }
}

extension Parameter {
    static let table: Parameter = .init("table", .text, "The table of a .db file (\(StoredTable.usualName))")
}

extension Operands {
    /// Throws if `table=` stands beside a file that has no tables.
    func checkTable() throws {
        guard let table = self["table"], all("file").contains(where: { !File($0.text).isDatabase }) else { return }
        throw Failure(ValueProblem.invalid("table= goes with a .db file"), at: table.span)
    }
}
