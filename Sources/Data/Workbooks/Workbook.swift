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
        let strings = SharedStrings()
        if let shared = pathOfPart("sharedStrings"), archive.has(shared) { try archive.scan(shared, telling: strings) }
        let formats = try CellFormats(
            styles: pathOfPart("styles").map(archive.root) ?? .null,
            countsFrom1904: ["1", "true"].contains(book["workbookPr"]["@date1904"].text))
        let cells = SheetCells(strings: strings.all, formats: formats)
        try archive.scan(path, telling: cells)
        return try cells.finish()
    }

    private func pathOfPart(_ type: String) -> String? { parts.first { $0.type == type }?.path }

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
