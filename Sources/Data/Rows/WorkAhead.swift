import Platform

/// Has other cores work on the batches of a stream, several at once, and gives the results in their order.
///
/// It reads on before a result is asked for only where nothing but time is lost if it never is. So no page is fetched
/// for its sake, and a failure comes up only in its turn.
package final class WorkAhead<Output: Sendable> {
    package typealias Work = @Sendable () throws -> Output

    /// Fewer rows are done sooner than another thread wakes.
    private static var fewestRows: Int { 256 }
    private static var mostAtOnce: Int { 3 }

    private let upstream: RowStream
    private let prepare: (Batch) throws -> Work
    private var parts: ArraySlice<Batch> = []
    private var tasks: [Task<Output, any Error>] = []
    private var mayReadOn: Bool = false

    /// - Parameter prepare: Is called for each batch in turn, on the line's own task. No batch is very large.
    package init(on upstream: RowStream, prepare: @escaping (Batch) throws -> Work) {
        self.upstream = upstream
        self.prepare = prepare
    }

    deinit { for task in tasks { task.cancel() } }

    package func next() async throws -> Output? {
        if tasks.isEmpty {
            guard let batch = try await nextPart() else { return nil }
            guard batch.rows.count >= Self.fewestRows else { return try prepare(batch)() }
            start(try prepare(batch))
        }
        await readOn()
        let task = tasks.removeFirst()
        return try await withTaskCancellationHandler {
            try await task.value
        } onCancel: {
            task.cancel()
        }
    }

    private func readOn() async {
        do {
            while tasks.count <= Self.mostAtOnce, mayReadOn || !parts.isEmpty, let batch = try await nextPart() {
                start(try prepare(batch))
            }
        } catch {
            (parts, mayReadOn) = ([], false)
            start { throw error }
        }
    }

    private func start(_ work: @escaping Work) {
        tasks.append(Task(executorPreference: ThreadExecutor.workers) { try work() })
    }

    private func nextPart() async throws -> Batch? {
        if parts.isEmpty, let batch = try await upstream.next() {
            // The end of a part of a list brings a warning, which a reader that stops early is spared.
            mayReadOn = upstream.isAtHand && batch.provenance.shortfall == nil
            parts = batch.parts[...]
        }
        // A slice keeps its whole array alive, so one that is used up is dropped to free the rows.
        defer { if parts.isEmpty { parts = [] } }
        return parts.popFirst()
    }
}

extension RowStream {
    /// As ``map(_:)``, with the work that `prepare` gives for each batch done on other cores.
    package func mapInParallel(_ prepare: @escaping (Batch) throws -> WorkAhead<Batch>.Work) -> RowStream {
        let ahead = WorkAhead(on: self, prepare: prepare)
        return RowStream(after: self, isAtHand: isAtHand) { try await ahead.next() }
    }
}
