import Endpoints
import Essentials
import ModuleKit
import Platform
import Synchronization

/// Records the final answer to each request, from the cache too, so that a replay needs nothing else.
struct RecordingTransport: Transport {
    let next: any Transport
    let recorder: Recorder
    let policy: Policy
    let clock: any WallClock

    func send(_ request: Request) async throws -> Response {
        let start = clock.now
        var response = try await next.send(request)
        let record: @Sendable (Response) -> Void = { [recorder, clock] answer in
            // Always an offset, never `Z`: a replay reads from it which day the user had.
            let started = start.timestamp(in: clock.zone)
            recorder.add(
                request, answer, started: started, milliseconds: Int(clock.now.timeIntervalSince(start) * 1000))
        }
        guard let stream = exchange(&response.stream, with: nil) else {
            record(response)
            return response
        }
        response.stream = recording(stream, head: response, isDownload: request.delivery == .download, record)
        return response
    }

    /// Records as much of a stream as was read, once it is let go. Of a live one that was left early, that is its whole lines.
    private func recording(
        _ stream: BodyStream, head: Response, isDownload: Bool, _ record: @escaping @Sendable (Response) -> Void
    )
        -> BodyStream
    {
        let copy = StreamCopy()
        return BodyStream(expectedLength: stream.expectedLength) { [limit = policy.limits.maximumBody] in
            // Set beforehand, so that it stays set if the read throws.
            copy.state.withLock { $0.hasFailed = true }
            let piece = try await stream.next()
            copy.state.withLock { state in
                state.hasFailed = false
                state.hasEnded = piece == nil
                if state.bytes?.count ?? 0 > limit { state.bytes = nil } else { state.bytes?.append(piece ?? Data()) }
            }
            return piece
        } onRelease: { [report = policy.report] in
            let state = copy.state.withLock(\.self)
            // A replay would pass off a part as the whole.
            guard let bytes = state.bytes, state.hasEnded || !(isDownload || state.hasFailed) else {
                return report(.notRecorded)
            }
            var response = head
            response.body = state.hasEnded ? bytes : bytes.upToLastRow(isEvents: head.mediaType == "text/event-stream")
            response.isPartial = !state.hasEnded
            record(response)
        }
    }
}

private final class StreamCopy: Sendable {
    /// `bytes` is `nil` once there are too many.
    let state: Mutex<(bytes: Data?, hasEnded: Bool, hasFailed: Bool)> = .init((Data(), false, false))
}

extension Data {
    /// An event ends with an empty line, and a row of JSON Lines with its own.
    fileprivate func upToLastRow(isEvents: Bool) -> Data {
        var rest = self[...]
        while let end = rest.lastIndex(of: 0x0A) {
            rest = rest[..<end]
            if !isEvents || rest.last(where: { $0 != 0x0D }) == 0x0A { return self[...end] }
        }
        return Data()
    }
}
