import Rows

/// Counts, for each row that `new` has passed on, how many of the writes made of it have yet to succeed.
struct OpenWrites {
    private var counts: [Int: Int] = [:]

    init(for rows: [Row]) {
        for ticket in rows.compactMap(\.ticket) { counts[ticket, default: 0] += 1 }
    }

    /// Tells `effects` once the last of a row's writes is done.
    mutating func noteDone(_ row: Row, to effects: Effects) throws {
        guard let ticket = row.ticket else { return }
        counts[ticket, default: 1] -= 1
        if counts[ticket] == 0 { try effects.noteWritten(row) }
    }
}
