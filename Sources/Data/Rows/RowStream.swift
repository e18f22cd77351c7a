import Failures
import Platform
import Text

/// Rows that come batch by batch, as the next stage asks for them. There is always at least one batch.
///
/// ```swift
/// let adults = people.map { batch in batch.reshaped(batch.rows.filter(isAdult), by: "where") }
/// while let batch = try await adults.next() { … }
/// ```
package final class RowStream {
    private let source: any BatchSource
    private var hasEnded: Bool = false
    private var lastMemoryCheck: ContinuousClock.Instant = .now

    package init(_ source: any BatchSource) { self.source = source }

    /// Whether its rows are a file's or in memory, so that reading on sends no request and waits for nobody.
    package var isAtHand: Bool { source.isAtHand }

    /// A stream whose batches `next` makes, until it gives `nil`.
    ///
    /// - Parameter upstream: The stream that `next` reads, if any. It is stopped when this one is.
    package convenience init(
        after upstream: RowStream? = nil, passingStopOn: Bool = true, isAtHand: Bool = false,
        next: @escaping () async throws -> Batch?
    ) {
        self.init(Generated(upstream: upstream, passesStopOn: passingStopOn, isAtHand: isAtHand, makeBatch: next))
    }

    /// Rows that are all there already.
    package convenience init(_ batch: Batch) {
        var rest: Batch? = batch
        rest?.provenance.isLive = false
        self.init(isAtHand: true) { exchange(&rest, with: nil) }
    }

    /// The next batch; `nil` after the last, or after a failure.
    package func next() async throws -> Batch? {
        guard !hasEnded else { return nil }
        hasEnded = true
        let batch = try await source.nextBatch()
        try checkMemory()
        hasEnded = batch == nil
        return batch
    }

    /// Asking the system costs more than a stage does on a small page, and memory cannot grow much in a millisecond.
    private func checkMemory() throws {
        let now = ContinuousClock.now
        guard now - lastMemoryCheck >= .milliseconds(1) else { return }
        lastMemoryCheck = now
        try MemoryBudget.check()
    }

    /// Says that the reader may stop early: after `count` rows, or at a point that it cannot tell yet.
    package func expectToStop(after count: Int?) { source.expectToStop(after: count) }

    /// Says that the reader wants no more. A stage with an effect still takes in all its rows before this returns.
    package func stop() async throws {
        guard !hasEnded else { return }
        defer { hasEnded = true }
        try await source.stop()
    }

    /// Every batch, joined.
    package func collect() async throws -> Batch {
        var all: Batch?
        while let batch = try await next() { all.append(batch) }
        all?.provenance.isLive = false
        return all ?? Batch([])
    }

    /// Shows every batch to `visit`, keeps none, and returns the last without its rows.
    @discardableResult
    package func scan(_ visit: (Batch) throws -> Void = { _ in }) async throws -> Batch {
        var last: Batch?
        while var batch = try await next() {
            try Task.checkCancellation()
            try visit(batch)
            batch.rows = []
            last.append(batch)
        }
        return last ?? Batch([])
    }

    /// As ``scan(_:)``, with the work that `prepare` gives for each batch done on other cores. `visit` gets the results in order.
    @discardableResult
    package func scanInParallel<Output>(
        _ prepare: @escaping (Batch) throws -> WorkAhead<Output>.Work, then visit: (Output) throws -> Void
    ) async throws -> Batch {
        var last: Batch?
        let ahead = WorkAhead(on: self) { batch in
            last.append(batch.withoutRows)
            return try prepare(batch)
        }
        while let output = try await ahead.next() {
            try Task.checkCancellation()
            try visit(output)
        }
        return last ?? Batch([])
    }

    /// The batches, each as `transform` leaves it.
    package func map(_ transform: @escaping (Batch) throws -> Batch) -> RowStream {
        RowStream(Relay(upstream: self, role: .filter, transform: transform))
    }

    /// The same batches. `atEnd` gets the last one's provenance, unless the reader stops early.
    package func watched(atEnd: @escaping (Provenance) throws -> Void)
        -> RowStream
    {
        RowStream(Relay(upstream: self, role: .watcher, visit: { _ in }, atEnd: atEnd))
    }

    /// The same batches, all of which `effect` gets to see, even if the reader stops early.
    package func passingThrough(_ effect: @escaping (Batch) throws -> Void, atEnd: @escaping () throws -> Void)
        -> RowStream
    {
        RowStream(Relay(upstream: self, role: .effect, visit: effect) { _ in try atEnd() })
    }

    /// The same batches, once these columns are settled. So a misspelt path is a mistake before any output.
    package func settling(_ columns: [Column]) -> RowStream {
        guard !columns.isEmpty else { return self }
        let read = columns.filter(\.isRead)
        return RowStream(Settling(upstream: read.isEmpty ? self : extractingValues(of: read), columns: columns))
    }

    /// Has other cores take the cells out of each batch, once for both the survey and the verb.
    private func extractingValues(of columns: [Column]) -> RowStream {
        mapInParallel { batch in
            { [known = columns.filter(\.isKnown).map(\.current)] in
                var extracted = batch
                for column in known { extracted.extracted[column.path] = column.values(in: extracted) }
                return extracted
            }
        }
    }

    /// The same batches. A mistake that has no place yet gets this one.
    package func placingMistakes(at span: Span?) -> RowStream { RowStream(Placing(upstream: self, span: span)) }
}

/// What makes the batches of a ``RowStream``, which explains each method.
package protocol BatchSource {
    var isAtHand: Bool { get }

    func nextBatch() async throws -> Batch?
    func expectToStop(after count: Int?)
    func stop() async throws
}

extension BatchSource {
    package var isAtHand: Bool { false }
    package func expectToStop(after count: Int?) {}
    package func stop() async throws {}
}
