import Failures
import Text

/// The batches that a function makes.
struct Generated: BatchSource {
    let upstream: RowStream?
    /// Whether the stream before has not been told already when it may stop.
    let passesStopOn: Bool
    let isAtHand: Bool
    let makeBatch: () async throws -> Batch?

    func expectToStop(after count: Int?) { if passesStopOn { upstream?.expectToStop(after: nil) } }

    func stop() async throws { try await upstream?.stop() }

    func nextBatch() async throws -> Batch? {
        try Task.checkCancellation()
        return try await makeBatch()
    }
}

/// Does something to each batch of another stream.
final class Relay: BatchSource {
    /// What a reader that stops early means to the stream before.
    enum Role {
        /// It may stop too, but cannot know after how many rows.
        case filter
        /// It may stop after as many rows.
        case watcher
        /// It must run to its end.
        case effect
    }

    private let upstream: RowStream
    private let role: Role
    private let transform: (Batch) throws -> Batch
    private var atEnd: (Provenance) throws -> Void = { _ in }
    private var latest: Provenance = .init()

    init(upstream: RowStream, role: Role, transform: @escaping (Batch) throws -> Batch) {
        self.upstream = upstream
        self.role = role
        self.transform = transform
    }

    convenience init(
        upstream: RowStream, role: Role, visit: @escaping (Batch) throws -> Void,
        atEnd: @escaping (Provenance) throws -> Void
    ) {
        self.init(upstream: upstream, role: role) { batch in
            try visit(batch)
            return batch
        }
        self.atEnd = atEnd
    }

    /// An effect's failure must reach the line even if the reader stops, so it may not come up ahead of its turn.
    var isAtHand: Bool { role != .effect && upstream.isAtHand }

    func nextBatch() async throws -> Batch? {
        guard let batch = try await upstream.next() else {
            try atEnd(latest)
            return nil
        }
        latest = batch.provenance
        return try transform(batch)
    }

    func expectToStop(after count: Int?) {
        if role != .effect { upstream.expectToStop(after: role == .watcher ? count : nil) }
    }

    func stop() async throws {
        guard role == .effect else { return try await upstream.stop() }
        while try await nextBatch() != nil {}
    }
}

/// Holds batches back until some row has had each column, and each column's reading is known.
final class Settling: BatchSource {
    private let upstream: RowStream
    private let columns: [Column]
    private var held: ArraySlice<Batch> = []

    init(upstream: RowStream, columns: [Column]) {
        self.upstream = upstream
        self.columns = columns
    }

    var isAtHand: Bool { upstream.isAtHand }

    func nextBatch() async throws -> Batch? {
        guard held.isEmpty else { return held.popFirst() }
        held = []
        while let batch = try await upstream.next() {
            for column in columns { column.look(at: batch) }
            held.append(batch)
            // A live stream may never bring the value that would end a doubt.
            if columns.allSatisfy({ $0.isSettled || ($0.isKnown && batch.provenance.isLive) }) {
                return held.popFirst()
            }
        }
        for column in columns { try column.checkIsKnown() }
        return held.popFirst()
    }

    func expectToStop(after count: Int?) { upstream.expectToStop(after: count) }

    func stop() async throws { try await upstream.stop() }
}

/// Gives a stage's mistakes its place in the line, though they come up while a later stage reads.
struct Placing: BatchSource {
    let upstream: RowStream
    let span: Span?

    var isAtHand: Bool { upstream.isAtHand }

    func nextBatch() async throws -> Batch? {
        do { return try await upstream.next() } catch { throw placed(error) }
    }

    func expectToStop(after count: Int?) { upstream.expectToStop(after: count) }

    func stop() async throws {
        do { try await upstream.stop() } catch { throw placed(error) }
    }

    private func placed(_ error: any Error) -> any Error {
        error is Failure || error is any FailureConvertible ? Failure(wrapping: error, at: span) : error
    }
}
