import Endpoints
import Networking

/// Sends requests through libcurl, which brings connection reuse, compression, TLS verification and the proxy
/// variables.
package struct CurlTransport: Transport {
    /// Starts the thread of the transfers, which sets libcurl up while the caller goes on.
    package static func warmUp() { _ = MultiLoop.shared }

    private let limits: TransferLimits

    package init(limits: TransferLimits) { self.limits = limits }

    package func send(_ request: Request) async throws -> Response {
        let isMethodValid = Headers.Field(name: request.method.description, value: "").isValid
        guard request.url.isWeb, isMethodValid, request.authorizedHeaders.fields.allSatisfy(\.isValid)
        else { throw TransportError(.unusable, "the request's address, method or headers cannot be sent") }
        let loop = MultiLoop.shared
        let id = MultiLoop.shared.makeID()
        var response = try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                loop.submit(.start(id, request, limits, continuation))
            }
        } onCancel: {
            loop.submit(.cancel(id))
        }
        response.url = request.url
        return response
    }
}
