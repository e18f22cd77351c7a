import Failures
import JSON
import ModuleKit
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
    private var rows: [any Model] = []
    private var orderKeys: OrderedKeys = .init()
    /// The key of the last row that is still wanted, once there are enough rows.
    private var cutOff: [UInt8]?
    private var rowsSeen: Int = 0
    private var hasEnded: Bool = false

    init(_ input: RowStream, by keys: [SortKey]) {
        self.input = input.settling(keys.map(\.column))
        self.keys = keys
    }

    /// A huge count is no limit, so that doubling it cannot overflow.
    func expectToStop(after count: Int?) { limit = count.flatMap { $0 < 1 << 30 ? $0 : nil } }

    func stop() async throws { try await input.stop() }

    func nextBatch() async throws -> Batch? {
        guard !hasEnded else { return nil }
        hasEnded = true
        do {
            var header: Schema?
            var all = try await input.scan { batch in
                if limit == 0 { header = header ?? batch.reshaped([], by: "sort").schema }
                try add(batch.rows)
            }
            try sort()
            all.schema = header ?? all.schema
            return all.reshaped(rows, by: "sort")
        } catch var failure as Failure {
            // Other tools write the largest first as `-PATH`.
            if case .unknownPath(let path)? = failure.problem as? RowProblem, path.hasPrefix("-") {
                failure.suggestion = failure.suggestion.map { $0 + " desc" }
            }
            throw failure
        }
    }

    private func add(_ batch: [any Model]) throws {
        var key: [UInt8] = []
        for row in batch {
            rowsSeen += 1
            key.removeAll(keepingCapacity: true)
            for position in keys.indices { try appendKey(at: position, of: row.json, to: &key) }
            if let cutOff, !key.lexicographicallyPrecedes(cutOff) { continue }
            // A few rows should not keep every batch of a long list in memory.
            rows.append(cutOff == nil ? row : row.detached)
            orderKeys.append(key)
            if let limit, rows.count >= max(limit * 2, 256) { try sort() }
        }
    }

    /// An array goes by its first element.
    private func appendKey(at position: Int, of row: JSON, to key: inout [UInt8]) throws {
        let column = keys[position].column
        let cell = column.lone(in: row) ?? column.path.values(in: row).first ?? .null
        do {
            try cell.withCell { try keys[position].order.append($0, readAs: column.reading, to: &key) }
        } catch {
            throw Failure(wrapping: error, at: column.span).within(.row(rowsSeen))
        }
    }

    /// Puts the rows in order, and drops those past the limit.
    private func sort() throws {
        let kept = try orderKeys.order().prefix(limit ?? .max)
        rows = kept.map { rows[$0] }
        let earlier = exchange(&orderKeys, with: OrderedKeys())
        guard let limit else { return }
        for position in kept { orderKeys.append(earlier[position]) }
        cutOff = rows.count == limit ? kept.last.map { Array(earlier[$0]) } ?? [] : nil
    }
}
