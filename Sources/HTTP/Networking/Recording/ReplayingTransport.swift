import Endpoints
import Essentials
import Synchronization

struct ReplayingTransport: Transport {
    let recording: Recording
    let acceptsAnyOrigin: Bool
    let report: @Sendable (NetworkEvent) -> Void

    func send(_ request: Request) async throws -> Response {
        guard let response = try recording.response(to: request, acceptsAnyOrigin: acceptsAnyOrigin, report: report)
        else {
            throw TransportError(.notRecorded, "not in the recording: \(request.method) \(request.printableURL)")
        }
        guard response.isPartial else { return response }
        guard request.delivery.streams(response) else {
            report(.ranOutOfRecording)
            return response
        }
        return streaming(response)
    }

    /// Hands the body over as a stream, so that only a reader who wants more than was recorded is warned.
    private func streaming(_ whole: Response) -> Response {
        var response = whole
        let rest = Mutex<Data?>(exchange(&response.body, with: Data()))
        response.stream = BodyStream(expectedLength: nil) { [report] in
            let piece = rest.withLock { exchange(&$0, with: nil) }
            if piece == nil { report(.ranOutOfRecording) }
            return piece
        }
        return response
    }
}
