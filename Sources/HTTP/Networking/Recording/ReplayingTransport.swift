import Endpoints

struct ReplayingTransport: Transport {
    let recording: Recording
    let acceptsAnyOrigin: Bool

    func send(_ request: Request) async throws -> Response {
        guard let response = try recording.response(to: request, acceptsAnyOrigin: acceptsAnyOrigin) else {
            throw TransportError(.notRecorded, "not in the recording: \(request.method) \(request.printableURL)")
        }
        return response
    }
}
