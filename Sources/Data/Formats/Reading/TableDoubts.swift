import JSON
import Rows
import Text

/// What in a spreadsheet's file may have been meant otherwise than it is read. Each gives the words of a warning.
package enum TableDoubts {
    private static let sampleSize: Int = 200
    /// A table with more rows than this comes from a program, which adds no totals.
    private static let largestSheet: Int = 20_000
    private static let totalLabels: Set<String> = [
        "total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "合計", "総計", "计", "合计",
    ]

    /// Years and codes can head columns, but seldom the first, or where the header was found by passing lines over.
    static func aboutHeader(_ cells: [String], onLine line: Int, wasFirst: Bool) -> String? {
        let isNumber = cells.map { ExactNumber($0.trimmed) != nil }
        guard isNumber.contains(true), !wasFirst || isNumber[0] || cells.last?.isEmpty == true else { return nil }
        return "line \(line) is taken as the header, though it has numbers; if it is a row, put a header above it"
    }

    /// Footnotes, which have one cell, may stand below it.
    static func aboutLastRow(of rows: [JSON]) -> String? {
        let filled = rows.dropFirst().suffix(sampleSize).lazy.map { $0.members.filter { $0.value.text != nil } }
        let cells = filled.last { $0.count > 1 } ?? []
        guard let (column, value) = cells.first, let label = value.text,
            totalLabels.contains(label.lowercased().replacing(":", with: "")),
            cells.dropFirst().contains(where: { $0.value.plainText.utf8.contains(where: \.isDigit) })
        else { return nil }
        return "the last row is `\(label)`, and counts like any other; `where` on `\(column)` can leave it out"
    }

    /// A row of totals in another place, or with no label. It gives itself away by its figures.
    static func aboutSums(in rows: [JSON]) -> String? {
        guard (3...largestSheet).contains(rows.count) else { return nil }
        let labels = rows.map { $0.members.first?.value.plainText.lowercased() ?? "" }
        let suspects = rows.indices.lazy.filter { position in
            labels[position].split(separator: " ").contains { totalLabels.contains(String($0)) }
                || (position == rows.count - 1 && labels[position].isEmpty)
        }
        for position in suspects.prefix(3) {
            let summed = position == 0 ? rows.dropFirst() : rows[..<position]
            guard summed.count > 1, let column = columnOfSums(in: rows[position], of: summed) else { continue }
            return "row \(position + 1) has the sum of `\(column)`, and counts like any other; `where` can leave it out"
        }
        return nil
    }

    private static func columnOfSums(in row: JSON, of others: ArraySlice<JSON>) -> String? {
        row.members.filter { Double($0.value.plainText) ?? 0 != 0 }.prefix(3).first { key, value in
            let parts = others.compactMap { Double($0[key].plainText) }.filter { $0 != 0 }
            return parts.count > 1 && abs(parts.reduce(0, +) - (Double(value.plainText) ?? 0)) < 0.005
        }?.key
    }

    /// Where a semicolon separates cells, a point in a number often parts thousands.
    static func aboutPoints(in rows: [JSON]) -> String? {
        let sample = columns(of: rows).lazy.compactMap { column in
            let fractions = column.cells.filter(hasDecimalPoint)
            return fractions.allSatisfy { $0.wholeMatch(of: /-?[1-9]\d{0,2}\.\d{3}/) != nil } ? fractions.first : nil
        }.first
        return sample.map {
            "the point in `\($0)` is read as a decimal point, though this file may use it for thousands"
        }
    }

    /// A spreadsheet that saves `1,5` would read a new `1.125` as text, or as 1125.
    package static func aboutAdding(_ added: [JSON], to stored: [JSON]) -> String? {
        for (name, cells) in columns(of: stored) {
            guard let own = cells.first(where: { $0.contains(",") && $0.wholeMatch(of: /-?[\d.]+,\d{1,2}/) != nil }),
                let new = added.lazy.map({ $0[name].plainText }).first(where: hasDecimalPoint)
            else { continue }
            return "`\(name)` has decimal commas, as in `\(own)`, but `\(new)` is added with a point"
        }
        return nil
    }

    private static func hasDecimalPoint(_ cell: String) -> Bool { cell.contains(".") && ExactNumber(cell) != nil }

    /// The cells of the first rows, by column.
    private static func columns(of rows: [JSON]) -> [(name: String, cells: [String])] {
        var columns = (rows.first?.members ?? []).map { (name: $0.key, cells: [String]()) }
        for row in rows.prefix(sampleSize) {
            for (position, member) in zip(columns.indices, row.members) {
                columns[position].cells.append(member.value.plainText)
            }
        }
        return columns
    }
}
