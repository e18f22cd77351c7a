import JSON
import Rows
import Text

/// What in a spreadsheet's file may have been meant otherwise than it is read. Each gives the words of a warning.
enum TableDoubts {
    private static let totalLabels: Set<String> = [
        "total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "合計", "総計", "计", "合计",
    ]

    /// Years and codes can head columns, but seldom the first, or where the header was found by passing lines over.
    static func aboutHeader(_ cells: [String], onLine line: Int, wasFirst: Bool) -> String? {
        let isNumber = cells.map { ExactNumber($0.trimmed) != nil }
        guard isNumber.contains(true), !wasFirst || isNumber[0] || cells.last?.isEmpty == true else { return nil }
        return "line \(line) is taken as the header, though it has numbers; if it is a row, put a header above it"
    }

    static func aboutLastRow(_ row: JSON) -> String? {
        let cells = row.members.filter { $0.value.text != nil }
        guard let (column, value) = cells.first, let label = value.text,
            totalLabels.contains(label.lowercased().replacing(":", with: "")),
            cells.dropFirst().contains(where: { $0.value.plainText.utf8.contains(where: \.isDigit) })
        else { return nil }
        return "the last row is `\(label)`, and counts like any other; `where` on `\(column)` can leave it out"
    }

    /// Where a semicolon separates cells, a point in a number often parts thousands.
    static func aboutPoints(in cells: [String]) -> String? {
        let fractions = cells.filter { $0.contains(".") && ExactNumber($0) != nil }
        let mayBeThousands = fractions.allSatisfy { $0.wholeMatch(of: /-?[1-9]\d{0,2}\.\d{3}/) != nil }
        guard mayBeThousands, let sample = fractions.first else { return nil }
        return "the point in `\(sample)` is read as a decimal point, though this file may use it for thousands"
    }
}
