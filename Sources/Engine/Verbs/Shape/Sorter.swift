import Failures
import JSON
import ModuleKit
import Platform
import Rows
import Runtime
import Text

struct SortKey {
    let path: NamedPath
    var isDescending: Bool = false

    /// Whether one value goes before the other; `nil` if they are level. Empty values come last either way.
    func order(_ first: Comparand, _ second: Comparand) -> Bool? {
        if first.isEmpty || second.isEmpty { return first.isEmpty == second.isEmpty ? nil : second.isEmpty }
        if first < second { return !isDescending }
        return second < first ? isDescending : nil
    }
}

/// How many of a key's values are text, and how many numbers or dates.
private struct KindTally {
    private var figures: Int = 0
    private var texts: Int = 0
    private var firstText: String?

    /// A text among values that are mostly figures.
    var strayText: String? { figures > texts ? firstText : nil }

    mutating func count(_ value: Comparand) {
        guard case .text(_, let text) = value else { return figures += 1 }
        texts += 1
        firstText = firstText ?? text
    }
}

/// Gives one page of sorted rows. Where only the first few are wanted, it keeps no more than a few times that many.
final class Sorter: PageSource {
    private let input: RowStream
    private let keys: [SortKey]
    private let zone: Zone
    private let notices: Notices
    private var limit: Int?
    private var rows: [any Model] = []
    /// How many of them the latest page gave.
    private var newCount: Int = 0
    /// For each row, a value for each key.
    private var values: [Comparand] = []
    /// The first key of the last row that is still wanted, once there are enough rows.
    private var cutOff: Comparand?
    /// For each key, the first unit that an amount had.
    private var units: [String?]
    private var tallies: [KindTally]
    /// The keys that have had their one warning.
    private var warnedKeys: Set<Int> = []

    init(_ input: RowStream, by keys: [SortKey], zone: Zone, notices: Notices) {
        self.input = input
        self.keys = keys
        self.zone = zone
        self.notices = notices
        units = keys.map { _ in nil }
        tallies = keys.map { _ in KindTally() }
    }

    /// A huge count is no limit, so that doubling it cannot overflow.
    func expectToStop(after count: Int?) { limit = count.flatMap { $0 < 1 << 30 ? $0 : nil } }

    func stop() async throws { try await input.stop() }

    func nextPage() async throws -> Results {
        var all: Results?
        do {
            while var page = try await input.next() {
                try add(page.rows)
                if !page.isLast { detachNewRows(fromPageOf: page.rows.count) }
                if page.fixedColumns == nil, all == nil { page.formerKeys = page.columns }
                page.rows = []
                all.append(page)
            }
        } catch var failure as Failure {
            // Other tools write the largest first as `-PATH`.
            if case .unknownPath(let path)? = failure.problem as? RowProblem, path.hasPrefix("-") {
                failure.suggestion = failure.suggestion.map { $0 + " desc" }
            }
            throw failure
        }
        try sort()
        warnOfTextOnTop()
        return (all ?? Results([])).reshaped(rows, by: "sort")
    }

    private func add(_ page: [any Model]) throws {
        try Task.checkCancellation()
        for row in page {
            let json = row.json
            let first = value(of: 0, in: json)
            if let cutOff, keys[0].order(cutOff, first) == true { continue }
            rows.append(row)
            newCount += 1
            values.append(first)
            for key in keys.indices.dropFirst() { values.append(value(of: key, in: json)) }
            if rows.count % 4096 == 0 { try Task.checkCancellation() }
            if let limit, rows.count >= max(limit * 2, 256) { try sort() }
        }
    }

    /// Text sorts after numbers and dates, so a stray `NA` would pass for the largest.
    private func warnOfTextOnTop() {
        for (position, key) in keys.enumerated() where key.isDescending && !warnedKeys.contains(position) {
            guard let text = tallies[position].strayText else { continue }
            notices.warn(
                "`\(key.path.path)` has text such as `\(text.singleLine.cut(to: 40))`, which sorts above every figure")
        }
    }

    /// A few rows should not keep every page of a long list in memory.
    private func detachNewRows(fromPageOf pageSize: Int) {
        defer { newCount = 0 }
        guard newCount < pageSize / 4 else { return }
        for position in rows.indices.suffix(newCount) { rows[position] = rows[position].detached }
    }

    private func value(of key: Int, in row: JSON) -> Comparand {
        let path = keys[key].path.path
        let json = path.plainValue(in: row).flatMap { $0.kind == .array ? nil : $0 } ?? path.values(in: row).first
        let value = Comparand(json ?? .null, zone: zone)
        if !value.isEmpty { tallies[key].count(value) }
        if value.isText, value.ambiguousDate ?? value.ambiguousNumber != nil, !warnedKeys.contains(key) {
            warnedKeys.insert(key)
            let text = json?.plainText ?? ""
            notices.warn(
                "`\(text)` is ambiguous, so it is sorted as text; a date needs its year first, and a number no comma")
        } else if let unit = value.unit, unit != units[key], !warnedKeys.contains(key) {
            if let first = units[key] {
                warnedKeys.insert(key)
                notices.warn(
                    "`\(path)` has amounts in \(first) and in \(unit), which are sorted by their figures alone")
            }
            units[key] = unit
        }
        return value
    }

    /// Puts the rows in order, and drops those past the limit.
    private func sort() throws {
        let width = keys.count
        var comparisons = 0
        let order = try rows.indices.sorted { first, second in
            comparisons &+= 1
            if comparisons % 65_536 == 0 { try Task.checkCancellation() }
            for key in 0..<width {
                if let isBefore = keys[key].order(values[first * width + key], values[second * width + key]) {
                    return isBefore
                }
            }
            return false
        }
        let kept = order.prefix(limit ?? .max)
        rows = kept.map { rows[$0] }
        guard let limit else { return values = [] }
        values = kept.flatMap { values[$0 * width..<($0 + 1) * width] }
        cutOff = rows.count == limit && limit > 0 ? values[(limit - 1) * width] : nil
    }
}
