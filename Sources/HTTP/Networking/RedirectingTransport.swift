import Endpoints
import Essentials

/// Follows redirects (RFC 9110 §15.4), to http and https only. Keys stay with their origin.
struct RedirectingTransport: Transport {
    static let limit: Int = 10

    let next: any Transport

    func send(_ request: Request) async throws -> Response {
        var request = request
        var visited: Set<String> = []
        repeat {
            guard visited.count <= Self.limit else {
                throw TransportError(.unusable, "more than \(Self.limit) redirects")
            }
            let response = try await next.send(request)
            guard [301, 302, 303, 307, 308].contains(response.status), let location = response.headers["Location"]
            else { return response }
            visited.insert(request.methodAndAddress)
            guard let destination = URL(reference: location, relativeTo: request.url), destination.isWeb
            else {
                throw TransportError(.unusable, "redirected to \(location), which is no http or https address")
            }
            // A read that is sent by POST goes on as a GET after a 303 too.
            if !request.isRead || (response.status == 303 && !request.method.isRead) {
                // Only a 303 says that the write is done and its outcome can be read.
                guard response.status == 303 || (request.followsRedirectsAsGet && response.status < 303) else {
                    throw TransportError(
                        .unusable,
                        "the \(request.method) was redirected to \(location), and a write is never sent twice")
                }
                request.method = .get
                request.body = nil
                request.parts = []
                request.headers["Content-Type"] = nil
            }
            request = request.moved(to: destination)
        } while !visited.contains(request.methodAndAddress)
        throw TransportError(.unusable, "the redirects go round in a loop")
    }
}

extension Request {
    fileprivate var methodAndAddress: String { "\(method) \(url.absoluteString)" }
}
