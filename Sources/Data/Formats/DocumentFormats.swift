import Essentials
import Failures
import JSON
import ModuleKit
import Platform
import Rows
import Text

/// One JSON document, or several in a row, since `.json` is a common name for JSON Lines too.
struct JSONFormat: TableFormat {
    let endings: [String] = ["json"]
    let mediaTypes: [String] = ["application/json"]
    let abilities: FormatAbilities = [.reading, .writing, .adding]

    func reader(of content: Content, options: TableOptions) throws -> any TableReader {
        let text = try content.text(options: options).whole(limit: options.limit)
        return WholeReader(Decoded(try JSON(parsingOneOrSeveral: text, allowingScalars: true)))
    }

    func writer(to file: File, options: TableOptions) throws -> any TableWriter {
        try TextWriter(.json, to: file, options: options.writing)
    }

    /// The closing bracket is in the way of adding in place.
    func add(_ batch: Batch, to file: LockedFile, merge: RowMerge?, options: TableOptions) throws {
        try rewrite(file, adding: batch, merge: merge, options: options)
    }
}

struct XMLFormat: TableFormat {
    let endings: [String] = ["xml", "rss", "atom"]
    let mediaTypes: [String] = ["application/xml", "text/xml"]
    let abilities: FormatAbilities = .reading

    func reader(of content: Content, options: TableOptions) throws -> any TableReader {
        WholeReader(Decoded(xml: try Self.document(in: content, options: options), at: nil))
    }

    static func document(in content: Content, options: TableOptions) throws -> JSON {
        guard
            let text = String(validating: try content.text(options: options).whole(limit: options.limit), as: UTF8.self)
        else { throw Failure(FormatProblem.notInEncoding("utf-8")) }
        return try XMLReader.read(text)
    }
}

struct MarkdownFormat: TableFormat {
    let endings: [String] = ["md", "markdown"]
    let abilities: FormatAbilities = .writing

    func writer(to file: File, options: TableOptions) throws -> any TableWriter {
        try TextWriter(.md, to: file, options: options.writing)
    }
}

/// RFC 7946. Its features are the rows.
struct GeoJSONFormat: TableFormat {
    let endings: [String] = ["geojson"]
    let abilities: FormatAbilities = [.reading, .writing]

    func reader(of content: Content, options: TableOptions) throws -> any TableReader {
        let document = try JSON(parsing: content.text(options: options).whole(limit: options.limit))
        return WholeReader(Decoded(document.member("features") ?? document))
    }

    func writer(to file: File, options: TableOptions) throws -> any TableWriter {
        try TextWriter(.geojson, to: file, options: options.writing)
    }
}

extension TableFormat {
    /// Adds rows by reading all that is there, and writing it anew.
    func rewrite(_ locked: LockedFile, adding batch: Batch, merge: RowMerge?, options: TableOptions) throws {
        var rows = try stored(in: locked.file, options: options).rows
        let added = asStored(batch)
        let plan = try merge?.plan(adding: added, to: rows, in: locked.file) ?? (replacements: [:], additions: added)
        guard !options.isTrial else { return }
        for (position, row) in plan.replacements { rows[position] = row }
        let writer = try writer(to: locked.file, options: options)
        try writer.add(Batch(records: rows + plan.additions))
        try writer.commit()
    }
}
