import Failures
import Rows

extension RowStream {
    /// The rows of a file. Its later parts are read on another core, while the stages work on the earlier ones.
    package convenience init(
        reading content: Content, named name: String, as format: any TableFormat, options: TableOptions,
        note: @escaping (String) -> Void
    ) throws {
        let reader = try Failure.naming(name) { try format.reader(of: content, options: options) }
        self.init(ReadAhead(reader, named: name, mayBlock: content.size == nil, note: note))
    }
}

private final class ReadAhead: BatchSource {
    private typealias Step = (batch: Batch?, notes: [String], reader: any TableReader)

    /// Enough that neither core waits for the other to wake.
    private static let stepsAhead: Int = 4

    private let name: String
    /// A pipe may keep a read waiting, and only this task is told of Ctrl-C.
    private let mayBlock: Bool
    private let note: (String) -> Void
    private var reader: any TableReader
    private var ahead: [Task<Step, any Error>] = []
    /// That of the first batch, which serves them all.
    private var schema: Schema?

    init(_ reader: any TableReader, named name: String, mayBlock: Bool, note: @escaping (String) -> Void) {
        self.reader = reader
        self.name = name
        self.mayBlock = mayBlock
        self.note = note
    }

    deinit { for task in ahead { task.cancel() } }

    func nextBatch() async throws -> Batch? {
        try Task.checkCancellation()
        let step: Step
        do {
            step = ahead.isEmpty ? try Self.step(after: reader) : try await ahead.removeFirst().value
        } catch {
            throw Failure(decoding: error, in: name)
        }
        guard var batch = step.batch else { return nil }
        reader = step.reader
        while !mayBlock, !(reader is WholeReader), ahead.count < Self.stepsAhead {
            ahead.append(Self.start(after: ahead.last, or: step))
        }
        step.notes.forEach(note)
        schema = schema ?? batch.schema
        batch.schema = schema ?? batch.schema
        batch.provenance.origin = name
        return batch
    }

    /// Each step goes on with the reader of the one before, so the tasks run in their order.
    private static func start(after task: Task<Step, any Error>?, or step: Step) -> Task<Step, any Error> {
        Task.detached {
            let before = try await task?.value ?? step
            return before.batch == nil ? before : try ReadAhead.step(after: before.reader)
        }
    }

    private static func step(after earlier: any TableReader) throws -> Step {
        var reader = earlier
        let part = try reader.next()
        return (part?.batch, part?.notes ?? [], reader)
    }
}
