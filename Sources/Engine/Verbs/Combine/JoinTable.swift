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
        let values = column.values(in: batch)
        let found = byKey.places(of: KeyList(values.cells, readAs: column.reading, acrossSources: true))
        if batch.rows.contains(where: { $0.json.member(name)?.isEmpty == false }) {
            notices.warn(VerbProblem.keptRowsReplaceField(name))
        }
        let member = builder.key(name)
        return { [self] position in
            let (row, cells) = (batch.rows[position].json, values.positions(inRow: position))
            func addPair(with match: Int) { builder.add(row, setting: member) { builder.add(rows[match]) } }
            let count: Int
            if cells.count == 1, !hasLists {
                for place in found[cells.lowerBound] { addPair(with: byKey.row(at: place)) }
                count = found[cells.lowerBound].count
            } else {
                let matches = found[cells].joined().map(byKey.row).distinct()
                matches.forEach(addPair)
                count = matches.count
            }
            guard count == 0 else { return count }
            nearMisses.withLock { misses in for cell in cells { misses.look(at: values.cells[cell], notices: notices) }
            }
            guard keepsUnmatched else { return 0 }
            builder.add(row, setting: member) { builder.add(Cell.null) }
            return 1
        }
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

    mutating func look(at cell: Cell, notices: Notices) {
        guard looksLeft > 0, case let key = cell.plainText, !key.isEmpty else { return }
        looksLeft -= 1
        guard let near = keptByLooseForm[Self.looseForm(of: key)], near != key, !near.isEmpty else { return }
        looksLeft = 0
        notices.warn(VerbProblem.keyMissesNarrowly(key, kept: near))
    }

    private static func looseForm(of key: String) -> String { key.trimmed.drop { $0 == "0" }.lowercased() }
}
