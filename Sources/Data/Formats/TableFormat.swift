import Endpoints
import Essentials
import Failures
import JSON
import ModuleKit
import Platform
import Rows
import Text
import Time
import Values

/// One way to keep a table in a file: from bytes to batches, and back. `load`, `save`, `new` and requests all go by it.
package protocol TableFormat: Sendable {
    /// The usual one first.
    var endings: [String] { get }
    var mediaTypes: [String] { get }
    var abilities: FormatAbilities { get }

    func reader(of content: Content, options: TableOptions) throws -> any TableReader
    /// Replaces the file's rows, once all the new ones have come.
    func writer(to file: File, options: TableOptions) throws -> any TableWriter
    /// Adds rows: after those that are there, or with a merge in the place of those that have their key.
    func add(_ batch: Batch, to file: LockedFile, merge: RowMerge?, options: TableOptions) throws
    /// The rows as a file would give them back, which is how their keys must be compared.
    func asStored(_ batch: Batch) -> [JSON]
}

package struct FormatAbilities: OptionSet, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }

    package static let reading: FormatAbilities = .init(rawValue: 1)
    package static let writing: FormatAbilities = .init(rawValue: 2)
    /// Appending and merging.
    package static let adding: FormatAbilities = .init(rawValue: 4)
    /// One file has several, which `table=` tells apart.
    package static let tables: FormatAbilities = .init(rawValue: 8)
    /// A row is only its columns, so that a key must be one of them.
    package static let onlyColumns: FormatAbilities = .init(rawValue: 16)
}

/// A format is asked only for what its abilities name.
extension TableFormat {
    package var mediaTypes: [String] { [] }

    package func reader(of content: Content, options: TableOptions) throws -> any TableReader { throw unable }
    package func writer(to file: File, options: TableOptions) throws -> any TableWriter { throw unable }
    package func add(_ batch: Batch, to file: LockedFile, merge: RowMerge?, options: TableOptions) throws {
        throw unable
    }

    package func asStored(_ batch: Batch) -> [JSON] {
        let projection = batch.schema.chosenColumns.map(CellReader.init)
        return batch.rows.map { projection?.projection(of: $0.json) ?? $0.json }
    }

    /// All that the bytes hold.
    package func decode(_ content: Content, options: TableOptions = TableOptions()) throws -> Decoded {
        var reader = try reader(of: content, options: options)
        var all = try reader.next() ?? Decoded(rows: [])
        while let part = try reader.next() {
            all.rows += part.rows
            all.notes += part.notes
            all.endsInTotals = part.endsInTotals
        }
        return all
    }

    /// What a file holds now. A missing or empty one has no rows.
    package func stored(in file: File, options: TableOptions) throws -> Decoded {
        guard file.size ?? 0 > 0 else { return Decoded(rows: []) }
        var options = options
        options.mayLackTable = true
        return try Failure.naming(file.path) { try decode(Content(FileReader(file)), options: options) }
    }

    private var unable: Failure { Failure(SystemProblem.unexpected("a .\(endings[0]) file cannot be used so")) }
}

/// Gives a table part by part, and at least one.
package protocol TableReader {
    mutating func next() throws -> Decoded?
}

package protocol TableWriter {
    func add(_ batch: Batch) throws
    /// Puts the rows in place.
    func commit() throws
}

/// What the options and parameters say about a table's file.
package struct TableOptions: Sendable {
    package var writing: WritingOptions = .init()
    /// Whether a sheet's first row is its header; `nil` leaves it to the file.
    package var hasHeader: Bool?
    package var encoding: String?
    package var table: String?
    package var mayLackTable: Bool = false
    /// Whether adding only finds out if it would succeed, and changes nothing.
    package var isTrial: Bool = false
    /// The paths by which added rows will be looked for again.
    package var keys: [JSONPath] = []
    /// The most bytes that are read at once: a whole document, or one row of a format that streams.
    package var limit: Int = File.defaultLimit
    /// What settles how a column is read.
    package var survey: Survey = .init(zone: .utc)
    package var patience: Patience = .init(seconds: 60)

    package init() {}
}

/// The reader of a format that has all its rows at once.
package struct WholeReader: TableReader {
    private var decoded: Decoded?

    package init(_ decoded: Decoded) { self.decoded = decoded }

    package mutating func next() -> Decoded? { exchange(&decoded, with: nil) }
}

/// The formats that are text.
package enum TextFormats {
    package static let json: any TableFormat = JSONFormat()
    package static let jsonLines: any TableFormat = JSONLinesFormat()
    package static let csv: any TableFormat = SheetFormat.csv
    package static let tsv: any TableFormat = SheetFormat.tsv
    package static let xml: any TableFormat = XMLFormat()
    package static let all: [any TableFormat] = [json, jsonLines, csv, tsv, xml, MarkdownFormat(), GeoJSONFormat()]

    /// For text that comes with no name: JSON if it starts like JSON, and else separated text.
    package static func forText(_ text: Data) -> any TableFormat {
        text.first { $0 > 0x20 }?.lowercased == UInt8(ascii: "{") ? json : csv
    }
}

extension [any TableFormat] {
    /// The format that a name promises. What is packed goes by the ending before `.gz`.
    package func format(of file: File) -> (any TableFormat)? {
        let ending = file.isPacked ? File(file.stem).lowercasedExtension : file.lowercasedExtension
        return first { $0.endings.contains(ending) }
    }

    package func able(to abilities: FormatAbilities) -> [any TableFormat] {
        filter { $0.abilities.contains(abilities) }
    }
}

extension File {
    package var isPacked: Bool { lowercasedExtension == "gz" }
}
