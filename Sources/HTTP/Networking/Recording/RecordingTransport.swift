import Endpoints
import Essentials
import ModuleKit
import Platform

/// Records the final answer to each request, from the cache too, so that a replay needs nothing else.
struct RecordingTransport: Transport {
    let next: any Transport
    let recorder: Recorder
    let clock: any WallClock

    func send(_ request: Request) async throws -> Response {
        let start = clock.now
        let response = try await next.send(request)
        // Always an offset, never `Z`: a replay reads from it which day the user had.
        let started = start.timestamp(in: clock.zone)
        recorder.add(request, response, started: started, milliseconds: Int(clock.now.timeIntervalSince(start) * 1000))
        return response
    }
}
