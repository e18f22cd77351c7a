import JSON
import Text
import Values

/// Finds a sheet's rows of totals, which are no more data than its title is.
///
/// Such a row is labelled as the total, and has the sum of some column. A firm called Total has only the label.
package struct TotalRows {
    package static let note: String = "Left out a row of totals."
    private static let labels: Set<String> = [
        "total", "totals", "subtotal", "sum", "summe", "gesamt", "gesamtsumme", "zwischensumme", "totale", "totaal",
        "合計", "総計", "小計", "計", "计", "合计",
    ]

    private let survey: Survey
    private let source: NotationSource
    private var readings: [String: Reading] = [:]

    package init(survey: Survey, source: NotationSource) {
        self.survey = survey
        self.source = source
    }

    /// `Total`, `Grand total:` or `Summe 2024`.
    package static func isLabel(_ cell: Bytes) -> Bool {
        guard (3...30).contains(cell.count), cell.first?.isDigit == false else { return false }
        // Every label has one of these bytes, which spares most other cells a closer look.
        guard
            cell.contains(where: {
                $0.lowercased == UInt8(ascii: "t") || $0.lowercased == UInt8(ascii: "m") || $0 > 0xE0
            })
        else { return false }
        return String(cell).lowercased().split { !$0.isLetter }.contains { labels.contains(String($0)) }
    }

    /// The rows without the totals: one at the end or at the top, and subtotals below their groups.
    package mutating func leftOut(of rows: [JSON], labelled: [Int]) -> [JSON] {
        var dropped: Set<Int> = []
        var groupStart = 0
        for position in labelled.prefix(1000) {
            let above = rows.indices[..<position].filter { !dropped.contains($0) }.map { rows[$0] }
            let isLast = isFollowedOnlyByNotes(position, in: rows)
            let summed = position == 0 ? [Array(rows.dropFirst())] : [above, Array(rows[groupStart..<position])]
            guard
                summed.contains(where: {
                    (isLast || $0.count > 1) && hasSum(rows[position], of: sums(of: $0, under: rows[position]))
                })
            else { continue }
            dropped.formUnion(isLast ? position..<rows.count : position..<position + 1)
            groupStart = position + 1
        }
        return rows.indices.filter { !dropped.contains($0) }.map { rows[$0] }
    }

    /// For a sheet too long to be at hand: its last rows without a total. `readAll` shows it every row again.
    mutating func leftOut(ofTail rows: [JSON], labelled: [Int], readAll: (([JSON]) -> Void) throws -> Void) rethrows
        -> [JSON]
    {
        guard let position = labelled.last, isFollowedOnlyByNotes(position, in: rows) else { return rows }
        // The total and its notes are among all rows, so they are taken off first.
        var all = sums(of: Array(rows[position...]), under: rows[position]).mapValues(-)
        try readAll { all.merge(sums(of: $0, under: rows[position]), uniquingKeysWith: +) }
        return hasSum(rows[position], of: all) ? Array(rows[..<position]) : rows
    }

    private func isFollowedOnlyByNotes(_ position: Int, in rows: [JSON]) -> Bool {
        rows[(position + 1)...].allSatisfy { row in
            row.members.dropFirst().allSatisfy { $0.value.text == nil } && row.members.count > 1
        }
    }

    /// A sheet shows rounded figures, whose sum may be a cent off its total.
    private mutating func hasSum(_ total: JSON, of sums: [String: Double]) -> Bool {
        sums.contains { key, sum in
            guard let stated = number(total[key], in: key), stated != 0 else { return false }
            return abs(stated - sum) <= min(0.0101, abs(stated) / 1000) + abs(stated) * 1e-11
        }
    }

    /// The sums of the columns in which the total has a number.
    private mutating func sums(of rows: [JSON], under total: JSON) -> [String: Double] {
        var sums: [String: Double] = [:]
        for (key, cell) in total.members where number(cell, in: key) != nil {
            sums[key] = rows.reduce(0) { $0 + (number($1[key], in: key) ?? 0) }
        }
        return sums
    }

    private mutating func number(_ cell: JSON, in key: String) -> Double? {
        if readings[key] == nil {
            var survey = survey
            for row in source.rows { survey.take(row[key]) }
            survey.settle(JSONPath(key: key), by: [source])
            // Where the mark stays in doubt, the sum holds under either.
            readings[key] = survey.reading.forTypedValues
        }
        return if case .number(let figure)? = try? readings[key]?.figure(of: cell) { figure.number.approximation } else
        { nil }
    }
}
