import CSQLite
import JSON
import Rows
import Text
import Values

/// One path of some rows, as SQL sees it.
final class QueryColumn {
    let path: JSONPath
    /// One for each row.
    let cells: Cells
    /// Its path, unless another column has that in another letter case.
    let name: String
    let isHidden: Bool
    let reading: Reading
    /// Its place among all the columns of the query, from 1.
    var number: Int = Spelt.noColumn
    /// Whether its cells travel as ``Spelt`` values, since SQLite's own would not come back the same.
    var isSpelt: Bool = false
    private(set) var hasNumbersInStrings: Bool = false
    private(set) var hasContainers: Bool = false
    /// Whether it has a number with a leading zero, which makes codes of them all.
    private(set) var hasCodes: Bool = false
    /// Whether it has a number that SQLite could not tell from its neighbours.
    private(set) var hasLongNumbers: Bool = false
    var units: UnitWatch = .init()

    init(_ source: SettledColumn, named name: String, isHidden: Bool, cells: Cells) throws {
        path = source.path
        self.cells = cells
        self.name = name
        self.isHidden = isHidden
        reading = source.reading
        for position in cells.indices {
            if position % 4096 == 0 { try Task.checkCancellation() }
            let cell = cells[position]
            if cell.isContainer { (isSpelt, hasContainers) = (true, true) } else { look(at: cell) }
        }
    }

    var isNumeric: Bool { reading.kind == .numbers && !hasCodes }

    /// Its part of `CREATE TABLE`.
    var declaration: String {
        let type = isSpelt ? "BLOB" : isNumeric ? "NUMERIC" : "TEXT"
        return
            "\(name.asSQLName) \(type)\(isHidden ? " HIDDEN" : "")\(isSpelt ? " COLLATE " + Spelt.valueCollation : "")"
    }

    /// A row's cell in the form that SQLite gets it.
    func argument(inRow row: Int) -> Argument { argument(for: cells[row]) }

    func argument(for cell: Cell) -> Argument {
        if cell.kind == .null || (cell.bytes.isEmpty && reading.kind != .words && reading.kind != .unknown) {
            return .null
        }
        if isSpelt { return .spelt(cell, column: self) }
        return isNumeric ? Number(plain: cell.bytes).map(Argument.number) ?? .null : .text(cell.bytes)
    }

    /// A string that spells a number is one after SQL.
    func restored(_ cell: Cell) -> Cell {
        guard cell.kind == .string, isNumeric, cell.bytes.startsAndEndsLikeJSONNumber, Number(plain: cell.bytes) != nil,
            !cell.looksLikeCode,
            reading.notation.decimal != .comma || !cell.bytes.contains(UInt8(ascii: "."))
        else { return cell }
        return Cell(.number, cell.bytes)
    }

    private func look(at cell: Cell) {
        guard cell.kind != .null, !cell.bytes.isEmpty else { return }
        guard reading.kind == .numbers else {
            // A string that spells an array could be taken for one that a function has made.
            let isPlainWord =
                cell.kind == .string && reading.kind != .dates && reading.kind != .truths
                && cell.bytes[0].lowercased != UInt8(ascii: "{")
            if !isPlainWord { isSpelt = true }
            return
        }
        let number = Number(plain: cell.bytes)
        if cell.kind == .string {
            hasNumbersInStrings = true
            hasCodes =
                hasCodes
                || (cell.bytes.count > 1 && cell.bytes[0] == UInt8(ascii: "0") && cell.bytes.allSatisfy(\.isDigit))
        }
        hasLongNumbers = hasLongNumbers || number?.fitsMachineNumber == false
        let mayPartThousands = cell.kind == .string && reading.notation.decimal != .point && number?.isWhole == false
        isSpelt =
            isSpelt || hasLongNumbers || mayPartThousands || number == nil || !cell.bytes.startsAndEndsLikeJSONNumber
            || !cell.bytes.isShortestSpelling
    }
}

extension Bytes {
    /// For what is a number at all: whether JSON allows its start and its end.
    fileprivate var startsAndEndsLikeJSONNumber: Bool {
        let digits = dropFirst(first == UInt8(ascii: "-") ? 1 : 0)
        let isPadded = digits.first == UInt8(ascii: "0") && digits.dropFirst().first?.isDigit == true
        return digits.first?.isDigit == true && last?.isDigit == true && !isPadded
    }
}
