import Essentials
import Failures
import Formats
import JSON
import Platform
import Text
import Time
import Values

/// Reads the cells of an .xlsx file. Its parts are found through their relationships, and styles and shared strings may be missing.
struct Workbook {
    private typealias Relationship = (id: String, type: String, path: String)

    private static let mostColumns: Int = 16_384

    private let archive: Archive
    private let book: JSON
    private let parts: [Relationship]

    init(_ file: File, limit: Int) throws {
        archive = try Archive(file, limit: limit)
        let path =
            try Self.relationships(of: "", in: archive).first { $0.type == "officeDocument" }?.path ?? "xl/workbook.xml"
        book = try archive.root(of: path)
        parts = try Self.relationships(of: path, in: archive)
        guard !sheets.isEmpty else { throw Failure(WorkbookProblem.notAWorkbook) }
    }

    private var sheets: [JSON] { book["sheets"]["sheet"].asList }

    var sheetNames: [String] { sheets.compactMap { $0["@name"].text } }

    /// The rows that have a value, each by the position of its cells. With no name, those of the first sheet that is not hidden.
    func cells(ofSheet name: String?) throws -> [[Int: JSON]] {
        let sheet = sheets.first { sheet in
            name.map { sheet["@name"].text?.equalsIgnoringCase($0) == true }
                ?? (sheet["@state"].text ?? "visible" == "visible")
        }
        guard let path = parts.first(where: { $0.id == sheet?["@id"].text })?.path else {
            throw Failure(WorkbookProblem.noSuchSheet(name ?? "", among: sheetNames))
        }
        let strings = try part("sharedStrings")["si"].asList.map(Self.text)
        let formats = try CellFormats(
            styles: part("styles"), countsFrom1904: ["1", "true"].contains(book["workbookPr"]["@date1904"].text))
        return try archive.root(of: path)["sheetData"]["row"].asList.map { row in
            var (cells, position) = ([Int: JSON](), -1)
            for cell in row["c"].asList {
                position = cell["@r"].text.flatMap(Self.column) ?? position + 1
                guard position < Self.mostColumns else { throw Failure(WorkbookProblem.notAWorkbook) }
                cells[position] = try value(of: cell, strings: strings, formats: formats)
            }
            return cells
        }.filter { !$0.isEmpty }
    }

    /// A formula gives the value that was stored with it.
    private func value(of cell: JSON, strings: [String], formats: CellFormats) throws -> JSON? {
        let stored = Self.content(of: cell["v"])
        let value: JSON
        switch cell["@t"].text {
        case "s":
            guard let position = Int(stored), strings.indices.contains(position) else {
                throw Failure(WorkbookProblem.notAWorkbook)
            }
            value = JSON(strings[position])
        case "inlineStr": value = JSON(Self.text(of: cell["is"]))
        case "b": value = JSON(stored == "1" || stored == "true")
        case "str", "e", "d": value = JSON(stored)
        default: value = Double(stored).flatMap { formats.value(of: $0, inStyle: cell["@s"].int ?? 0) } ?? JSON(stored)
        }
        return value.isEmpty ? nil : value
    }

    private func part(_ type: String) throws -> JSON {
        try parts.first { $0.type == type }.map { try archive.root(of: $0.path) } ?? .null
    }

    /// Plain text and the runs of rich text, without any guide to its pronunciation.
    private static func text(of item: JSON) -> String {
        ([item] + item["r"].asList).map { content(of: $0["t"]) }.joined()
    }

    /// `_x000D_` stands for a carriage return.
    private static func content(of element: JSON) -> String {
        let text = element.scalar ?? element["#text"].scalar ?? ""
        guard text.utf8.contains(UInt8(ascii: "_")) else { return text }
        return text.replacing(/_x([0-9A-Fa-f]{4})_/) { match in
            UInt32(match.1, radix: 16).flatMap(Unicode.Scalar.init).map { String($0) } ?? String(match.0)
        }
    }

    /// `B7` gives 1.
    private static func column(_ reference: String) -> Int? {
        let letters = reference.utf8.prefix(while: \.isCapital).prefix(4)
        return letters.isEmpty ? nil : letters.reduce(0) { $0 * 26 + Int($1 - 64) } - 1
    }

    private static func relationships(of path: String, in archive: Archive) throws -> [Relationship] {
        let steps = path.split(separator: "/")
        let folder = steps.dropLast()
        return try archive.root(of: (folder + ["_rels", (steps.last ?? "") + ".rels"]).joined(separator: "/"))[
            "Relationship"
        ].asList.map { link in
            let target = link["@Target"].text ?? ""
            let whole = ((target.hasPrefix("/") ? [] : folder) + target.split(separator: "/")).reduce([Substring]()) {
                $1 == ".." ? $0.dropLast() : $0 + [$1]
            }
            return (
                link["@Id"].text ?? "", String(link["@Type"].text?.split(separator: "/").last ?? ""),
                whole.joined(separator: "/")
            )
        }
    }
}
