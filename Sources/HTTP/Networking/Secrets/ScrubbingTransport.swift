import Endpoints
import Essentials
import JSON
import ModuleKit

/// Takes a request's keys out of whatever comes back.
struct ScrubbingTransport: Transport {
    let next: any Transport
    let report: @Sendable (NetworkEvent) -> Void

    func send(_ request: Request) async throws -> Response {
        guard !request.credentials.isEmpty else { return try await next.send(request) }
        let scrubber = Scrubber(request.credentials)
        do {
            var response = try await next.send(request)
            let body = scrubber.scrub(response.body)
            if response.isSuccess, body != response.body { report(.hidKey) }
            response.body = body
            // In UTF-16 or UTF-32, a key is other bytes.
            if response.charset?.hasPrefix("utf-8") == false, let text = try? response.text(),
                case let clean = scrubber.scrub(text), clean != text
            {
                response.body = Data(clean.utf8)
                response.headers["Content-Type"] = response.mediaType
            }
            response.headers.fields = response.headers.fields.map {
                .init(name: $0.name, value: scrubber.scrub($0.value))
            }
            return response
        } catch let error as TransportError {
            throw TransportError(error.kind, scrubber.scrub(error.description))
        }
    }
}
