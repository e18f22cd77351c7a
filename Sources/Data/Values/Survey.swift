import JSON
import Text
import Time

/// Looks at a column's cells, and settles their ``Reading``.
///
/// A value that can be read in only one way settles its column. If none does, the user's option does, then the rest of
/// the file, and then what is usual in a file of its kind.
package struct Survey: Sendable {
    /// So many values decide what kind a column is.
    private static let sampleSize: Int = 1000

    private let stated: Notation
    private let zone: Zone
    private var counts: [Reading.Kind: Int] = [:]
    private var sampled: Int = 0
    private var kind: Reading.Kind = .unknown
    private var shown: Notation = .init()
    /// The marks that stood alone, as in `1,200`.
    private var loneMarks: Set<DecimalMark> = []
    private var hasAmbiguousDate: Bool = false
    private var hasMissingMark: Bool = false

    /// - Parameter stated: What `--decimal` and `--dates` say.
    package init(stated: Notation = Notation(), zone: Zone) {
        self.stated = stated
        self.zone = zone
    }

    package var reading: Reading {
        var reading = Reading(
            notation: Notation(decimal: shown.decimal ?? stated.decimal, dates: shown.dates ?? stated.dates), zone: zone
        )
        reading.kind = kind == .unknown ? commonestKind : kind
        reading.isLenient = stated != Notation()
        return reading
    }

    /// Whether a cell has come that only a later one could give a meaning.
    package var isInDoubt: Bool { (lacksDecimal || lacksOrder) && reading.kind != .words }

    /// Whether further cells can change the reading.
    package var wantsCells: Bool {
        switch kind {
        case .unknown: true
        case .numbers: shown.decimal == nil
        case .dates: shown.dates == nil
        case .truths, .words: false
        }
    }

    private var lacksDecimal: Bool { !loneMarks.isEmpty && shown.decimal ?? stated.decimal == nil }
    private var lacksOrder: Bool { hasAmbiguousDate && shown.dates ?? stated.dates == nil }

    /// Figures win a tie with words, so that a stray word among few numbers is noticed.
    private var commonestKind: Reading.Kind {
        let largest = counts.values.max()
        return [.dates, .numbers, .truths, .words].first { largest != nil && counts[$0] == largest } ?? .unknown
    }

    package mutating func take(_ json: JSON) { json.withCell { take($0) } }

    package mutating func take(_ cells: Cells) {
        for position in cells.indices where wantsCells { take(cells[position]) }
    }

    package mutating func take(_ cell: Cell) {
        guard kind == .unknown || cell.kind == .string, let found = kind(of: cell), kind == .unknown else { return }
        counts[found, default: 0] += 1
        sampled += 1
        if sampled == Self.sampleSize { kind = commonestKind }
    }

    /// Fixes the kind by the cells so far, and asks the rows' sources what these cells leave open.
    package mutating func settle(_ path: JSONPath, by sources: [NotationSource]) {
        let lacksKind = counts.isEmpty && hasMissingMark
        if isInDoubt || lacksKind {
            let nearest = Self.sources(of: path, among: sources)
            for source in nearest {
                let own = JSONPath(String(path.description.dropFirst(source.prefix.count)))
                for row in source.rows { for cell in own.values(in: row) { take(cell) } }
            }
            if lacksDecimal { shown.decimal = decimal(inFilesOf: nearest) }
        }
        if kind == .unknown { kind = commonestKind }
    }

    /// After a `join`, a path belongs to the rows under its first key.
    private static func sources(of path: JSONPath, among all: [NotationSource]) -> [NotationSource] {
        let fitting = all.filter { path.description.hasPrefix($0.prefix) }
        let longest = fitting.map(\.prefix.count).max()
        return fitting.filter { $0.prefix.count == longest }
    }

    /// The mark that every source has or usually has, if they agree.
    private func decimal(inFilesOf sources: [NotationSource]) -> DecimalMark? {
        let marks = (sources.isEmpty ? [NotationSource(rows: [])] : sources).flatMap { source in
            let shown = decimalsShown(in: source.rows)
            return shown.isEmpty ? loneMarks.map(source.usualDecimal) : Array(shown)
        }
        return Set(marks).count == 1 ? marks[0] : nil
    }

    private func decimalsShown(in rows: [JSON]) -> Set<DecimalMark> {
        var columns: [String: Survey] = [:]
        for row in rows {
            for (key, cell) in row.members where cell.kind == .string {
                columns[key, default: Survey(zone: zone)].take(cell)
            }
        }
        return Set(columns.values.filter { $0.reading.kind == .numbers }.compactMap(\.shown.decimal))
    }

    /// Notes what the cell shows of the notation. `nil` for a cell that tells nothing of the column's kind.
    private mutating func kind(of cell: Cell) -> Reading.Kind? {
        switch cell.kind {
        case .null: nil
        case .number: .numbers
        case .boolean: .truths
        case .array, .object: cell.bytes.count == 2 ? nil : .words
        case .string:
            kind != .unknown && showsNoNotation(cell.bytes) ? nil : cell.bytes.withFigureText { kind(spelt: $0) }
        }
    }

    /// A quick look, which spares whole numbers and dates with the year first a second reading.
    private func showsNoNotation(_ text: Bytes) -> Bool {
        let digits = text.prefix(while: \.isDigit).count
        return digits == text.count || (kind == .dates && digits == 4)
    }

    private mutating func kind(spelt text: Bytes) -> Reading.Kind? {
        if let number = WrittenNumber(text) {
            if case .show(let mark) = number.marks { shown.decimal = shown.decimal ?? mark }
            if case .lone(let mark) = number.marks { loneMarks.insert(mark) }
            return .numbers
        }
        if text.isMissingMark {
            hasMissingMark = hasMissingMark || !text.isEmpty
            return nil
        }
        switch WrittenDate(text, zone: zone) {
        case .certain(_, let order)?: shown.dates = shown.dates ?? order
        case .either?: hasAmbiguousDate = true
        case nil: return text.truth == nil ? .words : .truths
        }
        return .dates
    }
}
