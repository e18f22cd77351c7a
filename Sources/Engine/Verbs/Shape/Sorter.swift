import Failures
import JSON
import Rows
import Values

struct SortKey {
    let column: Column
    var order: OrderKey = .init()
}

/// Gives one batch of sorted rows. Where only the first few are wanted, it keeps no more than a few times that many.
final class Sorter: BatchSource {
    private let input: RowStream
    private var keys: [SortKey]
    private var limit: Int?
    private var rows: [Row] = []
    private var orderKeys: KeyList = .init()
    /// The key of the last row that is still wanted, once there are enough rows.
    private var cutOff: [UInt8]?
    private var hasEnded: Bool = false

    init(_ input: RowStream, by keys: [SortKey]) {
        self.input = input.settling(keys.map(\.column))
        self.keys = keys
    }

    var isAtHand: Bool { true }

    /// A huge count is no limit, so that doubling it cannot overflow.
    func expectToStop(after count: Int?) { limit = count.flatMap { $0 < 1 << 30 ? $0 : nil } }

    func stop() async throws { try await input.stop() }

    func nextBatch() async throws -> Batch? {
        guard !exchange(&hasEnded, with: true) else { return nil }
        do {
            return try await sorted()
        } catch var failure as Failure {
            // Other tools write the largest first as `-PATH`.
            if case .unknownPath(let path)? = failure.problem as? RowProblem, path.hasPrefix("-") {
                failure.suggestion = failure.suggestion.map { $0 + " desc" }
            }
            throw failure
        }
    }

    private var columns: [(SettledColumn, OrderKey)] { keys.map { ($0.column.current, $0.order) } }

    private func sorted() async throws -> Batch {
        var header: Schema?
        var rowsSeen = 0
        var all = try await input.scanInParallel { [self] batch in
            if limit == 0 { header = header ?? batch.reshaped([], by: "sort").schema }
            let rowsBefore = exchange(&rowsSeen, with: rowsSeen + batch.rows.count)
            return { [columns, cutOff] in
                try KeyedRows(batch, by: columns, before: cutOff, rowsBefore: rowsBefore)
            }
        } then: {
            try add($0)
        }
        try sort()
        all.schema = header ?? all.schema
        return all.reshaped(exchange(&rows, with: []), by: "sort")
    }

    private func add(_ part: KeyedRows) throws {
        do {
            for position in keys.indices { try keys[position].order.takeUnits(of: part.orders[position]) }
        } catch {
            // Read again with the units of the earlier batches, the rows show which of them has another.
            _ = try KeyedRows(part.source, by: columns, before: cutOff, rowsBefore: part.rowsBefore)
            throw error
        }
        rows += part.rows
        orderKeys.append(contentsOf: part.keys)
        if let limit, rows.count >= max(limit * 2, 256) { try sort() }
    }

    /// Puts the rows in order, and drops those past the limit.
    private func sort() throws {
        let kept = try orderKeys.order().prefix(limit ?? .max)
        orderKeys = limit == nil ? KeyList() : orderKeys.picking(kept)
        rows = kept.map { rows[$0] }
        if rows.count == limit { cutOff = rows.isEmpty ? [] : Array(orderKeys[rows.count - 1]) }
    }
}

/// The rows of a batch that may be wanted, with their order keys.
private struct KeyedRows: Sendable {
    let source: Batch
    let rowsBefore: Int
    let rows: [Row]
    private(set) var keys: KeyList = .init()
    /// Each column's, with the units that it has met.
    private(set) var orders: [OrderKey]

    /// An array goes by its first element.
    init(_ batch: Batch, by columns: [(SettledColumn, OrderKey)], before cutOff: [UInt8]?, rowsBefore: Int) throws {
        (source, self.rowsBefore, orders) = (batch, rowsBefore, columns.map(\.1))
        let (values, readings) = (columns.map { $0.0.values(in: batch) }, columns.map(\.0.reading))
        var wanted: [Int] = []
        for row in batch.rows.indices {
            for column in orders.indices {
                do {
                    try orders[column].append(
                        values[column].first(inRow: row), readAs: readings[column], to: &keys.bytes)
                } catch {
                    throw Failure(wrapping: error, at: columns[column].0.span).within(.row(rowsBefore + row + 1))
                }
            }
            if keys.endKey(ifBefore: cutOff) { wanted.append(row) }
        }
        // A few rows should not keep every batch of a long list in memory.
        rows = cutOff == nil ? batch.rows : try wanted.map { batch.rows[$0] }.detached()
    }
}
