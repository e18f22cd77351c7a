import Rows
import Text

/// Counts, for each row that `new` has passed on, how many of the writes made of it have yet to succeed.
struct OpenWrites {
    private var counts: [Int: Int] = [:]

    init(for rows: [Row]) {
        for ticket in rows.flatMap(\.tickets) { counts[ticket, default: 0] += 1 }
    }

    /// Tells `effects` once the last of a row's writes is done.
    mutating func noteDone(_ row: Row, to effects: Effects) throws {
        for ticket in row.tickets { counts[ticket, default: 1] -= 1 }
        let finished = row.tickets.distinct().filter { counts[$0] == 0 }
        if !finished.isEmpty { try effects.noteWritten(tickets: finished) }
    }
}
