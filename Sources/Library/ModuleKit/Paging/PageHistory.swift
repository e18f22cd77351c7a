import JSON
import Synchronization

/// The rows, pages and cursors that one list has had so far.
///
/// All copies of a ``Pager`` share it, so that none has to copy it. Each entry knows on which turn it was first seen,
/// so a pager that starts again from an earlier page does not take its new rows for repeats.
final class PageHistory: Sendable {
    /// What tells a row from others.
    struct Mark {
        let whole: Int
        let id: Int?

        init(_ row: any Model) {
            whole = row.json.fingerprint
            id = row.json.member("id").flatMap { $0.isEmpty ? nil : ~$0.fingerprint }
        }
    }

    private struct Entries {
        var rows: [Int: Int] = [:]
        var pages: [Int: Int] = [:]
        var cursors: [PageCursor: Int] = [:]
    }

    private let entries: Mutex<Entries> = .init(Entries())

    /// Whether each row came on an earlier turn. Rows with no `id` may well be alike, and two with one `id` may differ,
    /// so only an exact copy with an `id` counts, unless the pages are known to overlap.
    func repeats(among marks: [Mark], on turn: Int, overlapping: Bool) -> [Bool] {
        entries.withLock { entries in
            marks.map { mark in
                guard overlapping || mark.id != nil else { return false }
                return entries.rows[overlapping ? mark.id ?? mark.whole : mark.whole].map { $0 < turn } == true
            }
        }
    }

    /// The latest earlier turn on which this very page came.
    func turn(ofPage marks: [Mark], before turn: Int) -> Int? {
        entries.withLock { $0.pages[marks.map(\.whole).hashValue] }.flatMap { $0 < turn ? $0 : nil }
    }

    func remember(_ marks: [Mark], on turn: Int) {
        entries.withLock { entries in
            entries.pages[marks.map(\.whole).hashValue] = turn
            for mark in marks {
                entries.rows[mark.whole] = min(entries.rows[mark.whole] ?? turn, turn)
                if let id = mark.id { entries.rows[id] = min(entries.rows[id] ?? turn, turn) }
            }
        }
    }

    func remember(_ cursor: PageCursor, on turn: Int) {
        entries.withLock { $0.cursors[cursor] = min($0.cursors[cursor] ?? turn, turn) }
    }

    func has(_ cursor: PageCursor, before turn: Int) -> Bool { entries.withLock { $0.cursors[cursor] ?? turn < turn } }
}
