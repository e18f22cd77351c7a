import JSON
import Rows
import Runtime
import Synchronization
import Text
import Values

/// The kept rows of a `join` by their keys, which any core can pair rows with.
final class JoinTable: Sendable {
    private let name: String
    private let rows: [JSON]
    private let byKey: RowsByKey
    /// Whether a kept row may have several keys, or one twice.
    private let hasLists: Bool
    private let keepsUnmatched: Bool
    private let notices: Notices
    private let nearMisses: Mutex<NearMisses>

    init(_ kept: Batch, named name: String, by column: Column, keepsUnmatched: Bool, notices: Notices) {
        self.name = name
        self.keepsUnmatched = keepsUnmatched
        self.notices = notices
        rows = kept.rows.map(\.json)
        let values = column.values(in: kept)
        var owners: [Int] = []
        for row in rows.indices { for _ in values.positions(inRow: row) { owners.append(row) } }
        byKey = RowsByKey(KeyList(values.cells, readAs: column.reading, acrossSources: true)) { owners[$0] }
        hasLists = values.hasLists
        nearMisses = Mutex(NearMisses(among: values.cells))
    }

    /// Looks up the keys of a batch, and gives a function that adds one row's pairs.
    func pairing(_ batch: Batch, by column: SettledColumn, in builder: JSONBuilder) -> (_ position: Int) -> Int {
        let (matches, ends) = matches(of: column.values(in: batch), readAs: column.reading, rowCount: batch.rows.count)
        if batch.rows.contains(where: { $0.json.member(name)?.isEmpty == false }) {
            notices.warn(VerbProblem.keptRowsReplaceField(name))
        }
        let member = builder.key(name)
        return { [rows, keepsUnmatched] position in
            let (row, own) = (batch.rows[position].json, ends[position]..<ends[position + 1])
            for match in own { builder.add(row, setting: member) { builder.add(rows[matches[match]]) } }
            guard own.isEmpty, keepsUnmatched else { return own.count }
            builder.add(row, setting: member) { builder.add(Cell.null) }
            return 1
        }
    }

    /// The kept rows of all rows, one after another, and where each row's start and end.
    private func matches(of values: ColumnValues, readAs reading: Reading, rowCount: Int) -> ([Int], ends: [Int]) {
        let numbers = byKey.index.numbers(of: KeyList(values.cells, readAs: reading, acrossSources: true))
        var (matches, ends, unmatched) = ([Int](), [0], [Int]())
        for row in 0..<rowCount {
            let cells = values.positions(inRow: row)
            for cell in cells { if let number = numbers[cell] { byKey.appendRows(ofKey: number, to: &matches) } }
            if hasLists || cells.count > 1 { matches[ends[row]...] = matches[ends[row]...].distinct()[...] }
            if matches.count == ends[row] { unmatched += cells }
            ends.append(matches.count)
        }
        nearMisses.withLock { $0.look(at: unmatched.lazy.map { values.cells[$0].plainText }, notices: notices) }
        return (matches, ends)
    }
}

/// Notices a key that has no match only because it is typed a little differently.
private struct NearMisses {
    private let kept: Cells
    /// A habit of typing shows in the first keys, and looking at all would slow a join that matches few.
    private var looksLeft: Int = 1000
    private lazy var keptByLooseForm: [String: String] = Dictionary(
        kept.map { (Self.looseForm(of: $0.plainText), $0.plainText) }, uniquingKeysWith: { $1 })

    init(among kept: Cells) { self.kept = kept }

    mutating func look(at keys: some Sequence<String>, notices: Notices) {
        for key in keys.lazy.filter({ !$0.isEmpty }).prefix(looksLeft) {
            looksLeft -= 1
            guard let near = keptByLooseForm[Self.looseForm(of: key)], near != key, !near.isEmpty else { continue }
            looksLeft = 0
            return notices.warn(VerbProblem.keyMissesNarrowly(key, kept: near))
        }
    }

    private static func looseForm(of key: String) -> String { key.trimmed.drop { $0 == "0" }.lowercased() }
}
