import JSON
import Synchronization

/// The rows and cursors that earlier pages of one list had.
///
/// All copies of a ``Pager`` share it, so that none has to copy it. Each entry knows on which page it was first seen,
/// so a pager that starts again from an earlier page does not take its new rows for repeats.
final class PageHistory: Sendable {
    private struct Entries {
        var rows: [Int: Int] = [:]
        var cursors: [PageCursor: Int] = .init(minimumCapacity: 2)
    }

    private let entries: Mutex<Entries> = .init(Entries())

    /// The rows without those that have an `id` and were, letter for letter, on an earlier page.
    func removingRepeats(from rows: [any Model], fingerprints: [Int], page: Int) -> [any Model] {
        entries.withLock { entries in
            zip(rows, fingerprints).compactMap { row, fingerprint in
                guard row.json.member("id")?.isEmpty == false else { return row }
                if let first = entries.rows[fingerprint], first < page { return nil }
                entries.rows[fingerprint] = page
                return row
            }
        }
    }

    /// Notes the cursor of a page, and returns whether no earlier page had it.
    func insert(_ cursor: PageCursor, page: Int) -> Bool {
        entries.withLock { entries in
            guard let first = entries.cursors.updateValue(page, forKey: cursor), first < page else { return true }
            entries.cursors[cursor] = first
            return false
        }
    }
}
