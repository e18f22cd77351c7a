import Endpoints
import Essentials
import Failures
import Synchronization

/// Carries a streamed body from libcurl's thread to its reader. It holds little: when the reader lags, the transfer pauses.
final class BodyChannel: Sendable {
    private struct State {
        var bytes: Data = .init()
        var ending: Result<Void, any Error>?
        var reader: CheckedContinuation<Void, Never>?
        var isPaused: Bool = false
    }

    private static let capacity: Int = 1 << 20

    private let transferID: Int
    private let state: Mutex<State> = .init(State())

    init(transferID: Int) { self.transferID = transferID }

    var isPaused: Bool { state.withLock(\.isPaused) }

    /// If it has none, the transfer must pause until the reader has caught up.
    func hasRoom() -> Bool {
        state.withLock { state in
            state.isPaused = state.bytes.count >= Self.capacity
            return !state.isPaused
        }
    }

    func add(_ bytes: UnsafeRawBufferPointer) { changing { $0.bytes.append(bytes.bindMemory(to: UInt8.self)) } }

    func end(with result: Result<Void, any Error>) { changing { $0.ending = $0.ending ?? result } }

    func makeStream(expectedLength: Int?) -> BodyStream {
        BodyStream(expectedLength: expectedLength) {
            try await self.next()
        } onRelease: {
            MultiLoop.shared.submit(.cancel(self.transferID))
        }
    }

    /// What came before a failure is handed out before it.
    private func next() async throws -> Data? {
        await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                let isReady = state.withLock { state in
                    if state.bytes.isEmpty, state.ending == nil { state.reader = continuation }
                    return state.reader == nil
                }
                if isReady { continuation.resume() }
            }
        } onCancel: {
            end(with: .failure(CancellationError()))
        }
        try Task.checkCancellation()
        let (bytes, ending, wasPaused) = state.withLock {
            (exchange(&$0.bytes, with: Data()), $0.ending, exchange(&$0.isPaused, with: false))
        }
        if wasPaused { MultiLoop.shared.submit(.resume(transferID)) }
        guard bytes.isEmpty else { return bytes }
        try ending?.get()
        return nil
    }

    /// Changes the state, and wakes the reader if it has something to read now.
    private func changing<Value: Sendable>(_ change: (inout State) -> Value) -> Value {
        let (value, reader) = state.withLock { state in
            let value = change(&state)
            return (value, state.bytes.isEmpty && state.ending == nil ? nil : exchange(&state.reader, with: nil))
        }
        reader?.resume()
        return value
    }
}
