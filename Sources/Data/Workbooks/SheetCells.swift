import Essentials
import Failures
import Formats
import JSON
import Text

/// Collects the cells of a worksheet as its XML goes by.
final class SheetCells: XMLListener {
    private static let mostColumns: Int = 16_384

    private let strings: [String]
    private let formats: CellFormats
    private let values: JSONBuilder = .init()
    /// For each row, the columns of its cells that have a value.
    private var columns: [[Int]] = []
    private var cell: (column: Int, type: String, style: Int) = (-1, "", 0)
    private var text: CellText = .init()

    init(strings: [String], formats: CellFormats) {
        self.strings = strings
        self.formats = formats
    }

    /// The rows that have a value, each by the position of its cells.
    func finish() throws -> [[Int: JSON]] {
        var rest = try values.finish().makeIterator()
        return columns.filter { !$0.isEmpty }.map { row in
            Dictionary(row.map { ($0, rest.next() ?? .null) }) { _, last in last }
        }
    }

    func start(_ name: String, attributes: [(name: String, value: String)]) throws {
        func attribute(_ name: String) -> String? { attributes.first { $0.name == name }?.value }
        text.start(name)
        if name == "row" {
            columns.append([])
            cell.column = -1
        } else if name == "c" {
            let column = attribute("r").flatMap(Self.column) ?? cell.column + 1
            guard column < Self.mostColumns else { throw Failure(WorkbookProblem.notAWorkbook) }
            cell = (column, attribute("t") ?? "", attribute("s").flatMap { Int($0) } ?? 0)
        }
    }

    func add(_ more: UnsafeRawBufferPointer) { text.add(more) }

    func end(_ name: String) throws {
        text.end(name)
        guard name == "c", case let stored = text.take(), !stored.isEmpty, !columns.isEmpty else { return }
        let (kind, spelling) = try value(stored: stored)
        guard !spelling.isEmpty else { return }
        spelling.withBytes { values.add(Cell(kind, $0)) }
        columns[columns.count - 1].append(cell.column)
    }

    /// A formula gives the value that was stored with it.
    private func value(stored: String) throws -> (JSON.Kind, String) {
        switch cell.type {
        case "s":
            guard let position = Int(stored), strings.indices.contains(position) else {
                throw Failure(WorkbookProblem.notAWorkbook)
            }
            return (.string, strings[position])
        case "b": return (.boolean, String(stored == "1" || stored == "true"))
        case "inlineStr", "str", "e", "d": return (.string, stored)
        default: return Double(stored).flatMap { formats.value(of: $0, inStyle: cell.style) } ?? (.string, stored)
        }
    }

    /// `B7` gives 1.
    private static func column(_ reference: String) -> Int? {
        let letters = reference.utf8.prefix(while: \.isCapital).prefix(4)
        return letters.isEmpty ? nil : letters.reduce(0) { $0 * 26 + Int($1 - 64) } - 1
    }
}

/// Collects the texts that a workbook's cells share.
final class SharedStrings: XMLListener {
    private(set) var all: [String] = []
    private var text: CellText = .init()

    func start(_ name: String, attributes: [(name: String, value: String)]) { text.start(name) }

    func add(_ more: UnsafeRawBufferPointer) { text.add(more) }

    func end(_ name: String) {
        text.end(name)
        if name == "si" { all.append(text.take()) }
    }
}

/// A cell's stored value, or its plain text and the runs of its rich text, without any guide to its pronunciation.
private struct CellText {
    private var bytes: [UInt8] = []
    private var isInText: Bool = false
    private var isInGuide: Bool = false

    mutating func start(_ name: String) {
        isInText = !isInGuide && (name == "t" || name == "v")
        if name == "rPh" { isInGuide = true }
        // Inline text takes the place of a stored value.
        if name == "is" { bytes = [] }
    }

    mutating func add(_ text: UnsafeRawBufferPointer) { if isInText { bytes += text } }

    mutating func end(_ name: String) {
        isInText = false
        if name == "rPh" { isInGuide = false }
    }

    /// `_x000D_` stands for a carriage return.
    mutating func take() -> String {
        defer { bytes.removeAll(keepingCapacity: true) }
        let text = String(decoding: bytes, as: UTF8.self)
        guard zip(bytes, bytes.dropFirst()).contains(where: { $0 == UInt8(ascii: "_") && $1 == UInt8(ascii: "x") })
        else {
            return text
        }
        return text.replacing(/_x([0-9A-Fa-f]{4})_/) { match in
            UInt32(match.1, radix: 16).flatMap(Unicode.Scalar.init).map { String($0) } ?? String(match.0)
        }
    }
}
